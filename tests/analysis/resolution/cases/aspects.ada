--- meters.ads
with Ada.Streams; with System;
package Meters with Abstract_State => {state}State, Initializes => {>state}State, Initial_Condition => {>ready}Ready is
   type Reading is record
      {low}Low, {high}High : Integer;
   end record with Dynamic_Predicate => {>low}Low <= Reading.{>high}High;
   subtype {even}Even is Integer with Dynamic_Predicate => {>even}Even mod 2 = 0;
   type Mode is ({idle}Idle, Busy) with Default_Value => {>idle}Idle;
   for Mode use ({>idle}Idle => 1, Busy => 2);
   function {read}Read ({scale}Scale : Integer) return Reading
     with Pre => {>ready}Ready and {>scale}Scale > 0,
          Post => {>read}Read'Result.{>low}Low = Scale'Old,
          Global => (Input => {>state}State),
          Depends => (Read'Result => ({>state}State, {>scale}Scale)),
          Contract_Cases => (Scale = 1 => Read'Result.{>high}High = 1, others => True);
   function {ready}Ready return Boolean;
   procedure {reset}Reset ({to}To : Integer);
   pragma Precondition ({>to}To >= 0);
   pragma Inline ({>reset}Reset);
   pragma Export (C, {>reset}Reset, External_Name => "reset");
   procedure Write (S : not null access Ada.Streams.Root_Stream_Type'Class; M : Mode) is null;
   procedure {write}Write (S : not null access Ada.Streams.Root_Stream_Type'Class; R : Reading) is null;
   for Reading'Write use {>write}Write;
   {bits}Bits : constant := 32;
   for Reading use record
      {>low}Low at 0 range 0 .. {>bits}Bits - 1;
      {>high}High at 4 range 0 .. Bits - 1;
   end record;
   {where}Where : constant System.Address := System.Null_Address;
   {port}Port : Integer with Size => {>bits}Bits, Volatile;
   for {>port}Port'Address use {>where}Where;
   pragma Warnings (Off, {>port}Port);
   pragma Suppress (Range_Check, On => {>even}Even);
   type Check is access function ({x}X : Integer) return Boolean with Pre => {>x}X > 0;
end Meters;
--- meters.adb
package body Meters with Refined_State => ({>state}State => {>last}Last) is
   {last}Last : Integer := 0;
   function Ready return Boolean is (True);
   function Read (Scale : Integer) return Reading is (Scale, Last);
   procedure Reset (To : Integer) is
   begin
      for I in 1 .. To loop
         pragma Loop_Invariant ({>last}Last >= Last'Loop_Entry);
         pragma Loop_Variant (Increases => {>last}Last);
         pragma Debug ({>reset}Reset (0));
         Last := Last + 1;
      end loop;
   end Reset;
end Meters;

--- main.adb
procedure Main is
   type Level is ({low}Low, High);
   package Sinks is
      type Sink is limited interface;
      procedure {sink_put}Put (S : in out Sink; Item : Integer) is abstract;
   end Sinks;
   use Sinks;
   task type {server}Server ({id}Id : Integer) is new Sink with
      entry {put}Put ({put_item}Item : Integer);
      entry {put_float}Put (Item : Float);
      entry {request}Request (Level) ({urgent}Urgent : Boolean);
   end {>server}Server;
   protected {lock}Lock is
      entry {seize}Seize (Level);
      entry {wait}Wait;
      function {held}Held return Boolean;
   private
      {busy}Busy : Boolean := False;
   end Lock;
   task body {>server}Server is
      {total}Total : Integer := {>id}Id;
   begin
      select
         when {>request}Request (Low)'Count = 0 =>
         accept {>put}Put ({>put_item}Item : Integer) do
            {>server}Server.{>total}Total := {>put}Put.{>put_item}Item;
         end {>put}Put;
      or
         accept {>request}Request ({>low}Low) (Urgent : Boolean) do
            requeue Lock.{>wait}Wait;
         end Request;
      or
         delay 1.0;
      end select;
   end Server;
   protected body {>lock}Lock is
      entry {>seize}Seize (for {level}L in Level) when not {>busy}Busy and {>level}L = {>low}Low is
      begin
         Lock.{>busy}Busy := {>held}Held;
         requeue {>wait}Wait with abort;
      end {>seize}Seize;
      entry {>wait}Wait when Wait'Count > 1 is begin null; end Wait;
      function {>held}Held return Boolean is (Busy);
   end Lock;
   task Odd is entry True (1 .. 3); end Odd;
   task body Odd is Flag : Boolean := {!no-match}True; begin null; end Odd;
   One : aliased Server (1);
   Link : access Server := One'Access;
   Any : Sink'Class renames Sink'Class (One);
begin
   One.{>put}Put (1);
   Link.{>put_float}Put (1.0);
   Any.{>sink_put}Put (1);
   One.{>request}Request (High) ({>urgent}Urgent => Lock.{>held}Held);
   Lock.{>seize}Seize ({>low}Low);
   Lock.{!no-component}Busy := One'Terminated;
   abort One;
end Main;

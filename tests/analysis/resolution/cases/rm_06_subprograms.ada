--- profiles.ads
package Profiles is
   type Action is access procedure (N : Integer);
   type Update is access procedure (N : in out Integer);
   --  RM 6.1(22), 8.3(7): subprograms and literals overload, and the result type is part of a profile.
   type Color is ({red_literal}Red);
   function {red_function}Red return Integer;
   A : Color := {>red_literal}Red;
   B : Integer := {>red_function}Red;
   --  RM 6.3.1(15): anonymous access types correspond if their designated types or profiles do.
   procedure {visit_integer}Visit (P : access Integer);
   procedure {visit_float}Visit (P : access Float);
   procedure {visit_action}Visit (P : access procedure (N : Integer));
   --  RM 6.1.1, 11.4.2: a contract sees the parameters, and an assertion takes a string as its message.
   function {step}Step ({amount}Amount : Integer) return Color
     with Pre => {>amount}Amount > {>red_function}Red, Post => {>step}Step'Result = {>red_literal}Red;
   function {text}Label return String;
   function {flag}Label return Boolean;
   pragma Assert ({>flag}Label, {>text}Label);
   procedure {apply_action}Apply (P : Action);
   procedure {apply_update}Apply (P : Update);
end Profiles;
--- profiles.adb
package body Profiles is
   --  RM 3.11.1, 6.3.1(18): a body completes the declaration to which it conforms, and shares its parameters.
   function {>red_function}Red return Integer is (0);
   procedure {>visit_float}Visit (P : access Float) is null;
   procedure {>visit_action}Visit (P : access procedure (N : Integer)) is null;
   procedure {>visit_integer}Visit (P : access Integer) is null;
   function {>step}Step ({>amount}Amount : Integer) return Color is (Red);
   function {>flag}Label return Boolean is (True);
   function {>text}Label return String is ("");
   procedure Apply (P : Action) is null;
   procedure Increment (N : in out Integer) is null;
   procedure Apply (P : Update) is
   begin
      --  RM 3.10.2(32): the designated profile must be mode conformant, by which GNAT also selects the overload.
      {>apply_update}Apply (Increment'Access);
   end Apply;
end Profiles;
--- hiding.adb
procedure Hiding is
   package Lights is
      type Light is ({off}Off, On);
      procedure {toggle}Toggle (L : Light) with Import;
      procedure Reset is null;
   end Lights;
   --  RM 8.4(8): `use all type` makes only the primitives potentially use-visible.
   use all type Lights.Light;
   procedure {outer_integer}Put (N : Integer) is null;
   procedure {outer_float}Put (N : Float) is null;
   --  RM 7.5: a type with a limited component has no predefined equality.
   type Lock is limited null record;
   type Guarded is record L : Lock; end record;
   function Current return Guarded with Import;
   function {current_integer}Current return Integer is (0);
   Is_Same : Boolean := {>current_integer}Current = Current;
begin
   {>toggle}Toggle ({>off}Off);
   {!undeclared}Reset;
   declare
      --  RM 8.3(9, 22): an inner declaration hides only its homographs.
      procedure {inner_integer}Put (Other : Integer) is null;
   begin
      {>inner_integer}Put (1);
      {>outer_float}Put (1.0);
      {!no-match}Put (N => 1);
   end;
end Hiding;
--- servers.adb
procedure Servers is
   protected Server is
      entry Accept_Request (N : Integer);
      entry {same_profile}Serve (N : Integer);
      entry Serve (N : Float);
      entry {parameterless}Discard;
      entry Discard (N : Float);
   end Server;
   {overload}Overload : exception;
   protected body Server is
      --  RM 9.5.4(3): the target has the profile of the enclosing entry, or no parameters.
      entry Accept_Request (N : Integer) when True is
      begin
         if N > 0 then requeue {>same_profile}Serve; end if;
         requeue {>parameterless}Discard;
      end Accept_Request;
      entry Serve (N : Integer) when True is begin null; end Serve;
      entry Serve (N : Float) when True is begin null; end Serve;
      entry Discard when True is begin null; end Discard;
      entry Discard (N : Float) when True is begin null; end Discard;
   end Server;
   function {reason}Reason return String is ("");
   function Reason return Integer is (0);
begin
   --  RM 11.2, 11.3: a raise statement takes a string, and a choice parameter is declared by its handler.
   raise {>overload}Overload with {>reason}Reason;
exception
   when {occurrence}Error : {>overload}Overload => pragma Unreferenced ({>occurrence}Error); null;
end Servers;

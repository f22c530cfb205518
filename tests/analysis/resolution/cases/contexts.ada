--- main.adb
procedure Main is
   generic
      type A is private;
      type B is private;
   package Pairs is
      procedure {put_first}Put (First : A) is null;
      procedure {put_second}Put (Second : B) is null;
   end Pairs;
   package Twins is new Pairs (Integer, Integer);
   task type Worker;
   task body Worker is begin null; end Worker;
   type Locked is limited record N : Integer; end record;
   type Holder is record Inside : Locked; end record;
   function {get_task}Get return Worker is (raise Program_Error);
   function {get_integer}Get return Integer is (1);
   function {get_holder}Get return Holder is (raise Program_Error);
   type Row is array (1 .. 2) of Boolean;
   type Rows is array (Positive range <>) of Row;
   One : Row := (True & False) {>}xor (True, True);
   Two : Rows := (True & False) {>}& One;
   Done : Boolean := {>get_task}Get'Terminated;
begin
   Twins.{>put_first}Put (First => 1);
   Twins.{>put_second}Put (Second => 1);
   {!ambiguous}Twins.Put (1);
   abort {>get_task}Get;
   Done := {>get_integer}Get = {>get_integer}Get;
end Main;

--- files.ads
package Files is
   type {file}File is record
      Handle : Integer;
   end record {>file}File;
   for File use record
      Handle at 0 range 0 .. 31;
   end record {>file}File;
   procedure {>file}File'Destructor (Item : in out File);
   type {pointer}Pointer is access File;
   procedure {reset}Reset (Item : Pointer);
   {limit}Limit : constant := 3;
   type Message (Is_Text : Boolean) is record
      case Is_Text is
         pragma Warnings (Off, {>limit}Limit);
         when True => Length : Natural;
         when False => null;
      end case;
      pragma Warnings (On, {>limit}Limit);
   end record;
   type Table is array (1 .. 3) of Message (True);
end Files;
--- main.adb
with Files;
procedure Main ({count}Count : in out Integer; Handle : Files.Pointer; Rows : in out Files.Table) is
   {failure}Failure : exception;
   function Get_Sign return Integer is
   begin
      return -1 when {>count}Count < 0;
      return 1;
   end Get_Sign;
   procedure {finally}Finally is null;
   task Worker is
      entry Start;
   end Worker;
   task body Worker is
   begin
      select
         pragma Warnings (Off, {>count}Count);
         when {>count}Count > 0 => accept Start;
      or
         terminate;
      end select;
   end Worker;
begin
   return when {>count}Count = 0;
   goto {>done}Done when {>count}Count = 1;
   raise {>failure}Failure with "negative" when {>count}Count < 0;
   return when {!type-mismatch}Count;
   {outer}Outer : loop
      continue {>outer}Outer when {>count}Count = 2;
      continue when {>count}Count = 3;
      continue;
   end loop Outer;
   {!undeclared}Continue;
   <<{done}Done>>
   {>finally}Finally;
   Handle.{>reset}Reset;
   if Count > 0 then
      use Files;
      Count := {>limit}Limit;
   end if;
   Count := {!undeclared}Limit;
   Rows := (Rows with delta (1).Length | ({>count}Count).Length => 0);
exception
   when Failure => null;
finally
   {>count}Count := 0;
end Main;

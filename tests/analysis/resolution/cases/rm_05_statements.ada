--- main.adb
procedure Main is
   type Pointer is access Integer;
   type Flag_Pointer is access Boolean;
   function {number}Target return Pointer is (null);
   function {flag}Target return Flag_Pointer is (null);
   type Numbers is array (1 .. 2) of Integer;
   function {values}Get return Numbers is (1, 2);
   function {count}Get return Integer is (1);
   {outer_done}Done : Boolean;
   --  RM 6.4(8): a nondispatching abstract subprogram is not a candidate.
   function Scale (Item : Long_Integer) return Integer is abstract;
   function {scale}Scale (Item : Integer) return Integer is (Item);
   --  RM 6.6(6): an "=" that returns Boolean declares "/=".
   function {equal}"=" (Left : Numbers; Right : Integer) return Boolean is (False);
   --  RM 6.5: the result subtype is the expected type of a return statement.
   function Build return Integer is
   begin
      if Done then
         return {>count}Get;
      end if;
      return {result}Result : Integer := {>scale}Scale (1) do
         {>result}Result := 2;
      end return;
   end Build;
begin
   --  RM 5.2(4): the target and the expression are resolved together.
   {>number}Target.all := 1;
   {>flag}Target.all := Numbers'(1, 2) {>equal}/= 1;
   --  RM 5.1(12): a label is declared in the innermost enclosing body or block.
   {block}Inner : begin
      goto {>label}Done;
      if False then
         <<{label}Done>> null;
      end if;
   end {>block}Inner;
   {>outer_done}Done := True;
   --  RM 5.5, 5.5.2: a loop parameter hides an outer name only after its specification.
   for {item}Item of {>values}Get when {>item}Item > 0 loop
      case {>count}Get is
         when 1 => return {!type-mismatch}Item;
         when others => null;
      end case;
   end loop;
   for Index in {!type-mismatch}Done loop
      exit {!undeclared}Missing;
   end loop;
end Main;

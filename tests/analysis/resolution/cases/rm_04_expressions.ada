--- model.ads
package Model is
   type Cell is record {value}Value : Integer; end record;
   type Cell_Access is access all Cell;
   --  RM 4.1.5, 4.1.6
   type Reference ({element}Element : access Cell) is null record with Implicit_Dereference => {>element}Element;
   type Grid is tagged null record with Constant_Indexing => {>peek}Peek, Variable_Indexing => {>edit}Edit;
   function {peek}Peek (Self : Grid; {row}Row : Positive) return Cell;
   function {edit}Edit (Self : in out Grid; Row : Positive) return Reference;
   --  RM 4.2.1
   type Symbol is private with String_Literal => {>intern}Intern;
   function {intern}Intern (Text : Wide_Wide_String) return Symbol;
   --  RM 4.3.2(6)
   type Root ({size}Size : Natural) is tagged null record;
   type Leaf is new Root with record {flag}Flag : Boolean; end record;
   --  RM 4.5.2(1): a limited type has no predefined equality.
   type Lock is limited null record;
   function Get return Lock;
   function {get_cell}Get return Cell;
   --  RM 4.5.5(13-19)
   type Money is delta 0.01 digits 9;
   function {rate}Rate return Money;
   function Rate return Boolean;
   function {sum}Add (Total : Money; Item : Integer) return Money;
   function Add (Total : Money; Item : Boolean) return Money;
private
   type Symbol is null record;
end Model;
--- main.adb
with Model; use Model;
procedure Main (Pointer : Cell_Access; Cells : in out Grid; Handle : Reference) is
   type Numbers is array (Positive range <>) of Integer;
   type Roman is ({one}'I', {five}'V');
   type Numeral is array (Positive range <>) of Roman;
   function {small}Size return Integer is (1);
   function {wide}Size return Boolean is (True);

   --  RM 4.1(9): a prefix is dereferenced implicitly.
   Total : Integer := Pointer.{>value}Value + Handle.{>value}Value + Cells ({>row}Row => 1).{>value}Value;
   Name : Symbol := "name";
   Digit : Roman := {>five}'V';
   Unknown : Roman := {!type-mismatch}'X';
   Year : Numeral := "VI" & {>one}'I';
   Item : Leaf := (Root with {>small}Size, {>wide}Size);
   Untagged : Cell := {!type-mismatch}(Pointer.all with Value => 1);
   Letter : Character;
   Is_Word : Boolean := "a" & "b" & Letter {>}= "abc" and Letter & Letter {>}< "b";
   Is_Unsure : Boolean := "a" & "b" {!no-match}= "ab";
   Same : Boolean := {>get_cell}Get = Get;
   --  RM 4.5.2(3): the choices determine the tested type.
   Is_Small : Boolean := {>small}Size in Positive | 0;
   Cost : Money := {>rate}Rate * 2 + Money ({>rate}Rate * 1.5);
   --  RM 4.5.7: the expected type applies to each dependent expression.
   Choice : Integer := (if {>wide}Size then {>small}Size else (case Digit is when {>one}'I' => 1, when 'V' => 5));
   --  RM 4.5.10
   List : Numbers := [for {index}Index in 1 .. 3 => {>index}Index];
   Sum : Money := List'Reduce ({>sum}Add, 0.0);
begin
   Cells (1).{>value}Value := {>small}Size;
end Main;
--- adding_operators.ads
--  RM 4.5(8): `&`, `+` and `-` have one precedence, and associate to the left.
package Adding_Operators is
   type Token is null record;
   type List is null record;
   type Rule is null record;
   function {join_tokens}"&" (L, R : Token) return List is (null record);
   function {join_rule}"&" (L : Rule; R : Token) return Rule is (null record);
   function {make_rule}"+" (L : List; R : Token) return Rule is (null record);
   function "+" (L, R : Token) return Token is (null record);
   T : Token;
   R : Rule := T {>join_tokens}& T {>make_rule}+ T {>join_rule}& T;
   function {extend_rule}"-" (L : Rule; R : Token) return Rule is (null record);
   S : Rule := T {>join_tokens}& T {>make_rule}+ T {>extend_rule}- T;
   U : Rule := R {>join_rule}& T {>extend_rule}- T {>join_rule}& (T + T) {>extend_rule}- T;
   V : String := "a" & 'b' {!no-match}+ 1;
end Adding_Operators;

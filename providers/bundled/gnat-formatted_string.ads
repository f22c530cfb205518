with Ada.Text_IO;
with System;
package GNAT.Formatted_String is
   type Formatted_String (<>) is private;
   Format_Error : exception;

   function "+" (Format : String) return Formatted_String;
   function "-" (Format : Formatted_String) return String;
   function "&" (Format : Formatted_String; Var : Character) return Formatted_String;
   function "&" (Format : Formatted_String; Var : String) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Boolean) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Integer) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Long_Integer) return Formatted_String;
   function "&" (Format : Formatted_String; Var : System.Address) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Float) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Long_Float) return Formatted_String;
   function "&" (Format : Formatted_String; Var : Duration) return Formatted_String;
   generic
      type Int is range <>;
      with procedure Put (To : out String; Item : Int; Base : Ada.Text_IO.Number_Base);
   function Int_Format (Format : Formatted_String; Var : Int) return Formatted_String;
   generic
      type Int is mod <>;
      with procedure Put (To : out String; Item : Int; Base : Ada.Text_IO.Number_Base);
   function Mod_Format (Format : Formatted_String; Var : Int) return Formatted_String;
   generic
      type Flt is digits <>;
      with procedure Put (To : out String; Item : Flt; Aft, Exp : Ada.Text_IO.Field);
   function Flt_Format (Format : Formatted_String; Var : Flt) return Formatted_String;
   generic
      type Flt is delta <>;
      with procedure Put (To : out String; Item : Flt; Aft, Exp : Ada.Text_IO.Field);
   function Fixed_Format (Format : Formatted_String; Var : Flt) return Formatted_String;
   generic
      type Flt is delta <> digits <>;
      with procedure Put (To : out String; Item : Flt; Aft, Exp : Ada.Text_IO.Field);
   function Decimal_Format (Format : Formatted_String; Var : Flt) return Formatted_String;
   generic
      type Enum is (<>);
   function Enum_Format (Format : Formatted_String; Var : Enum) return Formatted_String;
private
   type Formatted_String is null record;
end GNAT.Formatted_String;

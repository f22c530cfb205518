with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Interfaces;
package GNAT.Spitbol with Preelaborate is
   subtype VString is Unbounded_String;
   Nul : VString renames Null_Unbounded_String;

   function V (Source : String) return VString renames To_Unbounded_String;
   function S (Source : VString) return String renames To_String;
   function Size (Source : VString) return Natural renames Length;
   function V (Num : Integer) return VString;
   function S (Num : Integer) return String;
   function N (Str : VString) return Integer;
   function Char (Num : Natural) return Character;
   function Lpad (Str : VString; Len : Natural; Pad : Character := ' ') return VString;
   function Lpad (Str : String; Len : Natural; Pad : Character := ' ') return VString;
   procedure Lpad (Str : in out VString; Len : Natural; Pad : Character := ' ');
   function Rpad (Str : VString; Len : Natural; Pad : Character := ' ') return VString;
   function Rpad (Str : String; Len : Natural; Pad : Character := ' ') return VString;
   procedure Rpad (Str : in out VString; Len : Natural; Pad : Character := ' ');
   function Reverse_String (Str : VString) return VString;
   function Reverse_String (Str : String) return VString;
   procedure Reverse_String (Str : in out VString);
   function Trim (Str : VString) return VString;
   function Trim (Str : String) return VString;
   procedure Trim (Str : in out VString);
   function Substr (Str : String; Start : Positive; Len : Natural) return VString;
   function "&" (Num : Integer; Str : String) return String;
   function "&" (Str : String; Num : Integer) return String;
   function Substr (Str : VString; Start : Positive; Len : Natural) return VString;
   function "&" (Num : Integer; Str : VString) return VString;
   function "&" (Str : VString; Num : Integer) return VString;
   generic
      type Value_Type is private;
      Null_Value : Value_Type;
      with function Img (A : Value_Type) return String;
      with function "=" (A, B : Value_Type) return Boolean is <>;
   package Table is
      type Table (N : Interfaces.Unsigned_32) is private;
      type Table_Entry is record
         Name : VString;
         Value : Value_Type;
      end record;
      type Table_Array is array (Positive range <>) of Table_Entry;
      function Get (T : Table; Name : VString) return Value_Type;
      function Present (T : Table; Name : VString) return Boolean;
      procedure Delete (T : in out Table; Name : VString);
      procedure Set (T : in out Table; Name : VString; Value : Value_Type);
      function Get (T : Table; Name : Character) return Value_Type;
      function Present (T : Table; Name : Character) return Boolean;
      procedure Delete (T : in out Table; Name : Character);
      procedure Set (T : in out Table; Name : Character; Value : Value_Type);
      function Get (T : Table; Name : String) return Value_Type;
      function Present (T : Table; Name : String) return Boolean;
      procedure Delete (T : in out Table; Name : String);
      procedure Set (T : in out Table; Name : String; Value : Value_Type);
      procedure Clear (T : in out Table);
      procedure Copy (From : Table; To : in out Table);
      function Convert_To_Array (T : Table) return Table_Array;
      procedure Dump (T : Table; Str : String := "Table");
      procedure Dump (T : Table_Array; Str : String := "Table_Array");
   private
      type Table (N : Interfaces.Unsigned_32) is null record;
   end Table;
end GNAT.Spitbol;

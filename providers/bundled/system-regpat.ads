package System.Regpat with Preelaborate is
   Expression_Error : exception;
   Max_Paren_Count : constant := 255;
   Max_Curly_Repeat : constant := 32_767;
   Max_Program_Size : constant := 32_767;
   Auto_Size : constant := 0;
   type Program_Size is range 0 .. Max_Program_Size;

   type Regexp_Flags is mod 256;
   No_Flags : constant Regexp_Flags := 0;
   Case_Insensitive : constant Regexp_Flags := 1;
   Single_Line : constant Regexp_Flags := 2;
   Multiple_Lines : constant Regexp_Flags := 4;
   subtype Match_Count is Natural range 0 .. Max_Paren_Count;
   type Match_Location is record
      First, Last : Natural := 0;
   end record;
   type Match_Array is array (Match_Count range <>) of Match_Location;
   No_Match : constant Match_Location := (0, 0);

   type Pattern_Matcher (Size : Program_Size) is private;
   Never_Match : constant Pattern_Matcher;
   function Compile (Expression : String; Flags : Regexp_Flags := No_Flags) return Pattern_Matcher;
   procedure Compile
     (Matcher : out Pattern_Matcher;
      Expression : String;
      Final_Code_Size : out Program_Size;
      Flags : Regexp_Flags := No_Flags);
   procedure Compile (Matcher : out Pattern_Matcher; Expression : String; Flags : Regexp_Flags := No_Flags);
   function Paren_Count (Regexp : Pattern_Matcher) return Match_Count;
   function Quote (Str : String) return String;
   procedure Dump (Self : Pattern_Matcher);
   procedure Match
     (Expression : String;
      Data : String;
      Matches : out Match_Array;
      Size : Program_Size := Auto_Size;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last);
   function Match
     (Expression : String;
      Data : String;
      Size : Program_Size := Auto_Size;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last) return Natural;
   function Match
     (Expression : String;
      Data : String;
      Size : Program_Size := Auto_Size;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last) return Boolean;
   procedure Match
     (Self : Pattern_Matcher;
      Data : String;
      Matches : out Match_Array;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last);
   function Match
     (Self : Pattern_Matcher;
      Data : String;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last) return Natural;
   function Match
     (Self : Pattern_Matcher;
      Data : String;
      Data_First : Integer := -1;
      Data_Last : Positive := Positive'Last) return Boolean;
private
   type Pattern_Matcher (Size : Program_Size) is null record;
   Never_Match : constant Pattern_Matcher := (Size => 0);
end System.Regpat;

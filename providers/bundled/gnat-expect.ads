with GNAT.OS_Lib;
with GNAT.Regpat;
with System;
package GNAT.Expect is
   type Process_Id is new Integer;
   Invalid_Pid : constant Process_Id := -1;
   Null_Pid : constant Process_Id := 0;
   type Process_Descriptor is tagged private;
   type Process_Descriptor_Access is access Process_Descriptor'Class;
   Invalid_Process : exception;
   Process_Died : exception;

   procedure Non_Blocking_Spawn
     (Descriptor : out Process_Descriptor'Class;
      Command : String;
      Args : GNAT.OS_Lib.Argument_List;
      Buffer_Size : Natural := 4096;
      Err_To_Out : Boolean := False);
   function Get_Command_Output
     (Command : String;
      Arguments : GNAT.OS_Lib.Argument_List;
      Input : String;
      Status : not null access Integer;
      Err_To_Out : Boolean := False) return String;
   procedure Close (Descriptor : in out Process_Descriptor);
   procedure Close (Descriptor : in out Process_Descriptor; Status : out Integer);
   procedure Send_Signal (Descriptor : Process_Descriptor; Signal : Integer);
   procedure Interrupt (Descriptor : in out Process_Descriptor);
   function Get_Input_Fd (Descriptor : Process_Descriptor) return GNAT.OS_Lib.File_Descriptor;
   function Get_Output_Fd (Descriptor : Process_Descriptor) return GNAT.OS_Lib.File_Descriptor;
   function Get_Error_Fd (Descriptor : Process_Descriptor) return GNAT.OS_Lib.File_Descriptor;
   function Get_Pid (Descriptor : Process_Descriptor) return Process_Id;
   procedure Send
     (Descriptor : in out Process_Descriptor;
      Str : String;
      Add_LF : Boolean := True;
      Empty_Buffer : Boolean := False);
   procedure Flush (Descriptor : in out Process_Descriptor; Timeout : Integer := 0);
   function Expect_Out (Descriptor : Process_Descriptor) return String;
   function Expect_Out_Match (Descriptor : Process_Descriptor) return String;

   type Filter_Type is (Output, Input, Died);
   type Filter_Function is access procedure
     (Descriptor : Process_Descriptor'Class; Str : String; User_Data : System.Address := System.Null_Address);
   procedure Trace_Filter
     (Descriptor : Process_Descriptor'Class;
      Str : String;
      User_Data : System.Address := System.Null_Address);
   procedure Add_Filter
     (Descriptor : in out Process_Descriptor;
      Filter : Filter_Function;
      Filter_On : Filter_Type := Output;
      User_Data : System.Address := System.Null_Address;
      After : Boolean := False);
   procedure Remove_Filter (Descriptor : in out Process_Descriptor; Filter : Filter_Function);
   procedure Lock_Filters (Descriptor : in out Process_Descriptor);
   procedure Unlock_Filters (Descriptor : in out Process_Descriptor);

   type Expect_Match is new Integer;
   Expect_Full_Buffer : constant Expect_Match := -1;
   Expect_Timeout : constant Expect_Match := -2;
   type Pattern_Matcher_Access is access all GNAT.Regpat.Pattern_Matcher;
   type Regexp_Array is array (Positive range <>) of GNAT.OS_Lib.String_Access;
   type Compiled_Regexp_Array is array (Positive range <>) of Pattern_Matcher_Access;
   type Multiprocess_Regexp is record
      Descriptor : Process_Descriptor_Access;
      Regexp : Pattern_Matcher_Access;
   end record;
   type Multiprocess_Regexp_Array is array (Positive range <>) of Multiprocess_Regexp;
   function "+" (S : String) return GNAT.OS_Lib.String_Access;
   function "+" (P : GNAT.Regpat.Pattern_Matcher) return Pattern_Matcher_Access;
   procedure Free (Regexp : in out Multiprocess_Regexp);
   function Has_Process (Regexp : Multiprocess_Regexp_Array) return Boolean;
   function First_Dead_Process (Regexp : Multiprocess_Regexp_Array) return Natural;
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexp : String;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexp : GNAT.Regpat.Pattern_Matcher;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexps : Regexp_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexps : Compiled_Regexp_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Result : out Expect_Match;
      Regexps : Multiprocess_Regexp_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexp : String;
      Matched : out GNAT.Regpat.Match_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexp : GNAT.Regpat.Pattern_Matcher;
      Matched : out GNAT.Regpat.Match_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexps : Regexp_Array;
      Matched : out GNAT.Regpat.Match_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Descriptor : in out Process_Descriptor;
      Result : out Expect_Match;
      Regexps : Compiled_Regexp_Array;
      Matched : out GNAT.Regpat.Match_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
   procedure Expect
     (Result : out Expect_Match;
      Regexps : Multiprocess_Regexp_Array;
      Matched : out GNAT.Regpat.Match_Array;
      Timeout : Integer := 10_000;
      Full_Buffer : Boolean := False);
private
   type Process_Descriptor is tagged null record;
end GNAT.Expect;

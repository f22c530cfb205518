with GNAT.OS_Lib;
with GNAT.Strings;
package GNAT.Command_Line is
   Invalid_Section : exception;
   Invalid_Switch : exception;
   Invalid_Parameter : exception;
   Exit_From_Command_Line : exception;

   type Opt_Parser is private;
   Command_Line_Parser : constant Opt_Parser;
   procedure Initialize_Option_Scan
     (Switch_Char : Character := '-';
      Stop_At_First_Non_Switch : Boolean := False;
      Section_Delimiters : String := "");
   procedure Initialize_Option_Scan
     (Parser : out Opt_Parser;
      Command_Line : GNAT.OS_Lib.Argument_List_Access;
      Switch_Char : Character := '-';
      Stop_At_First_Non_Switch : Boolean := False;
      Section_Delimiters : String := "");
   procedure Free (Parser : in out Opt_Parser);
   procedure Goto_Section (Name : String := ""; Parser : Opt_Parser := Command_Line_Parser);
   function Current_Section (Parser : Opt_Parser := Command_Line_Parser) return String;
   function Full_Switch (Parser : Opt_Parser := Command_Line_Parser) return String;
   function Parameter (Parser : Opt_Parser := Command_Line_Parser) return String;
   function Separator (Parser : Opt_Parser := Command_Line_Parser) return Character;
   function Getopt
     (Switches : String;
      Concatenate : Boolean := True;
      Parser : Opt_Parser := Command_Line_Parser) return Character;
   function Get_Argument
     (Do_Expansion : Boolean := False;
      Parser : Opt_Parser := Command_Line_Parser) return String;
   function Get_Argument
     (Do_Expansion : Boolean := False;
      Parser : Opt_Parser := Command_Line_Parser;
      End_Of_Arguments : out Boolean) return String;

   type Expansion_Iterator is limited private;
   procedure Start_Expansion
     (Iterator : out Expansion_Iterator;
      Pattern : String;
      Directory : String := "";
      Basic_Regexp : Boolean := True);
   function Expansion (Iterator : Expansion_Iterator) return String;

   type Command_Line_Configuration is private;
   type Value_Callback is access procedure (Switch, Value : String);
   type Switch_Handler is access procedure (Switch, Parameter, Section : String);
   procedure Define_Section (Config : in out Command_Line_Configuration; Section : String);
   procedure Define_Alias
     (Config : in out Command_Line_Configuration;
      Switch, Expanded : String;
      Section : String := "");
   procedure Define_Prefix (Config : in out Command_Line_Configuration; Prefix : String);
   procedure Define_Switch
     (Config : in out Command_Line_Configuration;
      Switch, Long_Switch, Help : String := "";
      Section : String := "";
      Argument : String := "ARG");
   procedure Define_Switch
     (Config : in out Command_Line_Configuration;
      Output : access Boolean;
      Switch, Long_Switch, Help : String := "";
      Section : String := "";
      Value : Boolean := True);
   procedure Define_Switch
     (Config : in out Command_Line_Configuration;
      Output : access Integer;
      Switch, Long_Switch, Help : String := "";
      Section : String := "";
      Initial : Integer := 0;
      Default : Integer := 1;
      Argument : String := "ARG");
   procedure Define_Switch
     (Config : in out Command_Line_Configuration;
      Output : access GNAT.Strings.String_Access;
      Switch, Long_Switch, Help : String := "";
      Section : String := "";
      Argument : String := "ARG");
   procedure Define_Switch
     (Config : in out Command_Line_Configuration;
      Callback : not null Value_Callback;
      Switch, Long_Switch, Help : String := "";
      Section : String := "";
      Argument : String := "ARG");
   procedure Set_Usage
     (Config : in out Command_Line_Configuration;
      Usage : String := "[switches] [arguments]";
      Help, Help_Msg : String := "");
   procedure Display_Help (Config : Command_Line_Configuration);
   procedure Try_Help;
   function Get_Switches
     (Config : Command_Line_Configuration;
      Switch_Char : Character := '-';
      Section : String := "") return String;
   function Section_Delimiters (Config : Command_Line_Configuration) return String;
   procedure Getopt
     (Config : Command_Line_Configuration;
      Callback : Switch_Handler := null;
      Parser : Opt_Parser := Command_Line_Parser;
      Concatenate : Boolean := True;
      Quiet : Boolean := False);
   procedure Free (Config : in out Command_Line_Configuration);

   type Command_Line is private;
   procedure Set_Configuration (Cmd : in out Command_Line; Config : Command_Line_Configuration);
   function Get_Configuration (Cmd : Command_Line) return Command_Line_Configuration;
   procedure Set_Command_Line
     (Cmd : in out Command_Line;
      Switches : String;
      Getopt_Description : String := "";
      Switch_Char : Character := '-');
   procedure Add_Switch
     (Cmd : in out Command_Line;
      Switch : String;
      Parameter : String := "";
      Separator : Character := ASCII.NUL;
      Section : String := "";
      Add_Before : Boolean := False);
   procedure Remove_Switch
     (Cmd : in out Command_Line;
      Switch : String;
      Remove_All, Has_Parameter : Boolean := False;
      Section : String := "");
   procedure Add_Switch
     (Cmd : in out Command_Line;
      Switch : String;
      Parameter : String := "";
      Separator : Character := ASCII.NUL;
      Section : String := "";
      Add_Before : Boolean := False;
      Success : out Boolean);
   procedure Remove_Switch
     (Cmd : in out Command_Line;
      Switch : String;
      Remove_All, Has_Parameter : Boolean := False;
      Section : String := "";
      Success : out Boolean);
   procedure Remove_Switch (Cmd : in out Command_Line; Switch, Parameter : String; Section : String := "");
   procedure Build
     (Line : in out Command_Line;
      Args : out GNAT.OS_Lib.Argument_List_Access;
      Expanded : Boolean := False;
      Switch_Char : Character := '-');
   procedure Free (Cmd : in out Command_Line);

   type Command_Line_Iterator is private;
   procedure Start
     (Cmd : in out Command_Line;
      Iter : in out Command_Line_Iterator;
      Expanded : Boolean := False);
   function Current_Switch (Iter : Command_Line_Iterator) return String;
   function Current_Section (Iter : Command_Line_Iterator) return String;
   function Current_Separator (Iter : Command_Line_Iterator) return String;
   function Current_Parameter (Iter : Command_Line_Iterator) return String;
   function Is_New_Section (Iter : Command_Line_Iterator) return Boolean;
   function Has_More (Iter : Command_Line_Iterator) return Boolean;
   procedure Next (Iter : in out Command_Line_Iterator);
private
   type Opt_Parser is null record;
   type Expansion_Iterator is null record;
   type Command_Line_Configuration is null record;
   type Command_Line is null record;
   type Command_Line_Iterator is null record;
   Command_Line_Parser : constant Opt_Parser := (null record);
end GNAT.Command_Line;

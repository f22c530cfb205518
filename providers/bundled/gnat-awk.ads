with GNAT.Regpat;
package GNAT.AWK is
   type Session_Type is limited private;
   type Count is new Natural;
   type Widths_Set is array (Positive range <>) of Positive;
   type Callback_Mode is (None, Only, Pass_Through);
   type Pattern_Callback is access function return Boolean;
   type Action_Callback is access procedure;
   type Match_Action_Callback is access procedure (Matches : Regpat.Match_Array);
   Default_Separators : constant String := " " & ASCII.HT;
   Use_Current : constant String := "";
   Session_Error, File_Error, End_Error, Field_Error, Data_Error : exception;

   procedure Set_Current (Session : Session_Type);
   procedure Close (Session : Session_Type);
   function Current_Session return not null access Session_Type;
   function Default_Session return not null access Session_Type;

   procedure Set_Field_Separators (Separators : String := Default_Separators; Session : Session_Type);
   procedure Set_FS
     (Separators : String := Default_Separators;
      Session : Session_Type) renames Set_Field_Separators;
   procedure Set_Field_Widths (Field_Widths : Widths_Set; Session : Session_Type);
   procedure Add_File (Filename : String; Session : Session_Type);
   procedure Add_Files
     (Directory, Filenames : String;
      Number_Of_Files_Added : out Natural;
      Session : Session_Type);
   function Number_Of_Fields (Session : Session_Type) return Count;
   function NF (Session : Session_Type) return Count renames Number_Of_Fields;
   function Number_Of_File_Lines (Session : Session_Type) return Count;
   function FNR (Session : Session_Type) return Count renames Number_Of_File_Lines;
   function Number_Of_Lines (Session : Session_Type) return Count;
   function NR (Session : Session_Type) return Count renames Number_Of_Lines;
   function Number_Of_Files (Session : Session_Type) return Natural;
   function File (Session : Session_Type) return String;
   function End_Of_Data (Session : Session_Type) return Boolean;
   function End_Of_File (Session : Session_Type) return Boolean;
   function Field (Rank : Count; Session : Session_Type) return String;
   function Field (Rank : Count; Session : Session_Type) return Integer;
   function Field (Rank : Count; Session : Session_Type) return Float;
   procedure Register (Field : Count; Pattern : String; Action : Action_Callback; Session : Session_Type);
   procedure Register
     (Field : Count;
      Pattern : Regpat.Pattern_Matcher;
      Action : Action_Callback;
      Session : Session_Type);
   procedure Register
     (Field : Count;
      Pattern : Regpat.Pattern_Matcher;
      Action : Match_Action_Callback;
      Session : Session_Type);
   procedure Register (Pattern : Pattern_Callback; Action : Action_Callback; Session : Session_Type);
   procedure Register (Action : Action_Callback; Session : Session_Type);
   procedure Parse (Separators, Filename : String := Use_Current; Session : Session_Type);
   procedure Open (Separators, Filename : String := Use_Current; Session : Session_Type);
   procedure Get_Line (Callbacks : Callback_Mode := None; Session : Session_Type);
   generic
      type Discrete is (<>);
   function Discrete_Field (Rank : Count; Session : Session_Type) return Discrete;
   generic
      with procedure Action (Quit : in out Boolean);
   procedure For_Every_Line
     (Separators, Filename : String := Use_Current;
      Callbacks : Callback_Mode := None;
      Session : Session_Type);
   procedure Set_Field_Separators (Separators : String := Default_Separators);
   procedure Set_FS (Separators : String := Default_Separators) renames Set_Field_Separators;
   procedure Set_Field_Widths (Field_Widths : Widths_Set);
   procedure Add_File (Filename : String);
   procedure Add_Files (Directory, Filenames : String; Number_Of_Files_Added : out Natural);
   function Number_Of_Fields return Count;
   function NF return Count renames Number_Of_Fields;
   function Number_Of_File_Lines return Count;
   function FNR return Count renames Number_Of_File_Lines;
   function Number_Of_Lines return Count;
   function NR return Count renames Number_Of_Lines;
   function Number_Of_Files return Natural;
   function File return String;
   function End_Of_Data return Boolean;
   function End_Of_File return Boolean;
   function Field (Rank : Count) return String;
   function Field (Rank : Count) return Integer;
   function Field (Rank : Count) return Float;
   procedure Register (Field : Count; Pattern : String; Action : Action_Callback);
   procedure Register (Field : Count; Pattern : Regpat.Pattern_Matcher; Action : Action_Callback);
   procedure Register (Field : Count; Pattern : Regpat.Pattern_Matcher; Action : Match_Action_Callback);
   procedure Register (Pattern : Pattern_Callback; Action : Action_Callback);
   procedure Register (Action : Action_Callback);
   procedure Parse (Separators, Filename : String := Use_Current);
   procedure Open (Separators, Filename : String := Use_Current);
   procedure Get_Line (Callbacks : Callback_Mode := None);
   generic
      type Discrete is (<>);
   function Discrete_Field_Current_Session (Rank : Count) return Discrete;
   generic
      with procedure Action (Quit : in out Boolean);
   procedure For_Every_Line_Current_Session
     (Separators, Filename : String := Use_Current;
      Callbacks : Callback_Mode := None);
private
   type Session_Type is limited null record;
end GNAT.AWK;

package GNAT.Registry is
   type HKEY is private;
   type Key_Mode is (Read_Only, Read_Write, Read_Only_64, Read_Write_64);
   HKEY_CLASSES_ROOT : constant HKEY;
   HKEY_CURRENT_USER : constant HKEY;
   HKEY_LOCAL_MACHINE : constant HKEY;
   HKEY_USERS : constant HKEY;
   HKEY_PERFORMANCE_DATA : constant HKEY;
   HKEY_CURRENT_CONFIG : constant HKEY;
   Registry_Error : exception;

   function Create_Key (From_Key : HKEY; Sub_Key : String; Mode : Key_Mode := Read_Write) return HKEY;
   function Open_Key (From_Key : HKEY; Sub_Key : String; Mode : Key_Mode := Read_Only) return HKEY;
   procedure Close_Key (Key : HKEY);
   function Key_Exists (From_Key : HKEY; Sub_Key : String) return Boolean;
   function Query_Value (From_Key : HKEY; Sub_Key : String; Expand : Boolean := False) return String;
   procedure Set_Value (From_Key : HKEY; Sub_Key : String; Value : String; Expand : Boolean := False);
   procedure Delete_Key (From_Key : HKEY; Sub_Key : String);
   procedure Delete_Value (From_Key : HKEY; Sub_Key : String);
   generic
      with procedure Action (Index : Positive; Key : HKEY; Key_Name : String; Quit : in out Boolean);
   procedure For_Every_Key (From_Key : HKEY; Recursive : Boolean := False);
   generic
      with procedure Action (Index : Positive; Sub_Key, Value : String; Quit : in out Boolean);
   procedure For_Every_Key_Value (From_Key : HKEY; Expand : Boolean := False);
private
   type HKEY is mod 2 ** Standard'Address_Size;
   HKEY_CLASSES_ROOT : constant HKEY := 2 ** 31 + 0;
   HKEY_CURRENT_USER : constant HKEY := 2 ** 31 + 1;
   HKEY_LOCAL_MACHINE : constant HKEY := 2 ** 31 + 2;
   HKEY_USERS : constant HKEY := 2 ** 31 + 3;
   HKEY_PERFORMANCE_DATA : constant HKEY := 2 ** 31 + 4;
   HKEY_CURRENT_CONFIG : constant HKEY := 2 ** 31 + 5;
end GNAT.Registry;

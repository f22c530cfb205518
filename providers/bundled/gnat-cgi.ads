package GNAT.CGI is
   type Method_Type is (Get, Post);
   type Metavariable_Name is
     (Auth_Type, Content_Length, Content_Type, Document_Root, Gateway_Interface, HTTP_Accept, HTTP_Accept_Encoding,
      HTTP_Accept_Language, HTTP_Connection, HTTP_Cookie, HTTP_Extension, HTTP_From, HTTP_Host, HTTP_Referer,
      HTTP_User_Agent, Path, Path_Info, Path_Translated, Query_String, Remote_Addr, Remote_Host, Remote_Port,
      Remote_Ident, Remote_User, Request_Method, Request_URI, Script_Filename, Script_Name, Server_Addr,
      Server_Admin, Server_Name, Server_Port, Server_Protocol, Server_Signature, Server_Software);
   Default_Header : constant String := "Content-type: text/html";
   Data_Error : exception;

   function Method return Method_Type;
   function URL return String;
   function Metavariable (Name : Metavariable_Name; Required : Boolean := False) return String;
   function Metavariable_Exists (Name : Metavariable_Name) return Boolean;
   function Argument_Count return Natural;
   function Key_Exists (Key : String) return Boolean;
   procedure Put_Header (Header : String := Default_Header; Force : Boolean := False);
   function Ok return Boolean;
   function Key (Position : Positive) return String;
   function Value (Position : Positive) return String;
   function Value (Key : String; Required : Boolean := False) return String;
   generic
      with procedure Action (Key, Value : String; Position : Positive; Quit : in out Boolean);
   procedure For_Every_Parameter;
   Parameter_Not_Found : exception;
end GNAT.CGI;

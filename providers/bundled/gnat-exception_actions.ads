with Ada.Exceptions; use Ada.Exceptions;
package GNAT.Exception_Actions is
   type Exception_Action is access procedure (Occurrence : Exception_Occurrence);
   type Exception_Id_Array is array (Natural range <>) of Exception_Id;

   procedure Register_Global_Action (Action : Exception_Action);
   procedure Register_Global_Unhandled_Action (Action : Exception_Action);
   procedure Register_Id_Action (Id : Exception_Id; Action : Exception_Action);
   function Registered_Exceptions_Count return Natural;
   procedure Get_Registered_Exceptions (List : out Exception_Id_Array; Last : out Integer);
   function Name_To_Id (Name : String) return Exception_Id;
   function Is_Foreign_Exception (E : Exception_Occurrence) return Boolean;
   procedure Core_Dump (Occurrence : Exception_Occurrence);
end GNAT.Exception_Actions;

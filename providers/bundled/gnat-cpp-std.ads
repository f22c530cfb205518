with Interfaces.C;
with System;
package GNAT.CPP.Std is
   type Type_Info_Ptr is private;
   No_Type_Info : constant Type_Info_Ptr;

   function To_Type_Info_Ptr (S : System.Address) return Type_Info_Ptr;
   function Name (this : Type_Info_Ptr) return String;
   function Before (this, that : Type_Info_Ptr) return Boolean;
   function Equals (this, that : Type_Info_Ptr) return Boolean;
   function Is_Pointer_P (this : Type_Info_Ptr) return Interfaces.C.C_bool;
   function Is_Function_P (this : Type_Info_Ptr) return Interfaces.C.C_bool;
   function Do_Catch
     (this, thrown_type : Type_Info_Ptr;
      thrown_object : in out System.Address;
      outer_count : Interfaces.C.unsigned) return Interfaces.C.C_bool;
   function Do_Upcast
     (this, target : Type_Info_Ptr;
      obj_ptr : in out System.Address) return Interfaces.C.C_bool;
private
   type Type_Info_Ptr is null record;
   No_Type_Info : constant Type_Info_Ptr := (null record);
end GNAT.CPP.Std;

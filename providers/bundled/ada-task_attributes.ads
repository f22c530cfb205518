with Ada.Task_Identification;
generic
   type Attribute is private;
   Initial_Value : Attribute;
package Ada.Task_Attributes is
   type Attribute_Handle is access all Attribute;
   function Value
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Attribute;
   function Reference
     (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task) return Attribute_Handle;
   procedure Set_Value
     (Val : Attribute;
      T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
   procedure Reinitialize (T : Ada.Task_Identification.Task_Id := Ada.Task_Identification.Current_Task);
end Ada.Task_Attributes;

generic
   type Table_Component_Type is private;
   type Table_Index_Type is range <>;
   Table_Low_Bound : Table_Index_Type := Table_Index_Type'First;
   Table_Initial : Positive := 8;
   Table_Increment : Natural := 100;
   Release_Threshold : Natural := 0;
package GNAT.Dynamic_Tables is
   subtype Valid_Table_Index_Type is Table_Index_Type'Base range Table_Low_Bound .. Table_Index_Type'Base'Last;
   subtype Table_Last_Type is Table_Index_Type'Base range Table_Low_Bound - 1 .. Table_Index_Type'Base'Last;
   type Table_Type is array (Valid_Table_Index_Type range <>) of Table_Component_Type;
   subtype Big_Table_Type is Table_Type (Valid_Table_Index_Type);
   type Table_Ptr is access all Big_Table_Type;
   function First return Table_Index_Type;
   type Instance is record
      Table : Table_Ptr;
      Locked : Boolean := False;
   end record;

   procedure Move (From, To : in out Instance);
   procedure Init (T : in out Instance);
   procedure Free (T : in out Instance);
   procedure Release (T : in out Instance);
   procedure Increment_Last (T : in out Instance);
   procedure Decrement_Last (T : in out Instance);
   function Is_Empty (T : Instance) return Boolean;
   function Last (T : Instance) return Table_Last_Type;
   procedure Set_Last (T : in out Instance; New_Val : Table_Last_Type);
   procedure Append (T : in out Instance; New_Val : Table_Component_Type);
   procedure Append_All (T : in out Instance; New_Vals : Table_Type);
   procedure Set_Item (T : in out Instance; Index : Valid_Table_Index_Type; Item : Table_Component_Type);
   procedure Allocate (T : in out Instance; Num : Integer := 1);
   generic
      with procedure Action
        (Index : Valid_Table_Index_Type;
         Item : Table_Component_Type;
         Quit : in out Boolean) is <>;
   procedure For_Each (Table : Instance);
   generic
      with function Lt (Comp1, Comp2 : Table_Component_Type) return Boolean;
   procedure Sort_Table (Table : in out Instance);
end GNAT.Dynamic_Tables;

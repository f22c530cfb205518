generic
   type Table_Component_Type is private;
   type Table_Index_Type is range <>;
   Table_Low_Bound : Table_Index_Type := Table_Index_Type'First;
   Table_Initial : Positive := 8;
   Table_Increment : Natural := 100;
   Table_Name : String := "";
   Release_Threshold : Natural := 0;
package GNAT.Table is
   subtype Valid_Table_Index_Type is Table_Index_Type'Base range Table_Low_Bound .. Table_Index_Type'Base'Last;
   subtype Table_Last_Type is Table_Index_Type'Base range Table_Low_Bound - 1 .. Table_Index_Type'Base'Last;
   type Table_Type is array (Valid_Table_Index_Type range <>) of Table_Component_Type;
   subtype Big_Table_Type is Table_Type (Valid_Table_Index_Type);
   type Table_Ptr is access all Big_Table_Type;
   function First return Table_Index_Type;
   type Saved_Table is private;
   Table : Table_Ptr;
   Locked : Boolean := False;

   function Allocate (Num : Integer := 1) return Valid_Table_Index_Type;
   function Save return Saved_Table;
   procedure Restore (T : in out Saved_Table);
   procedure Init;
   procedure Free;
   procedure Release;
   procedure Increment_Last;
   procedure Decrement_Last;
   function Is_Empty return Boolean;
   function Last return Table_Last_Type;
   procedure Set_Last (New_Val : Table_Last_Type);
   procedure Append (New_Val : Table_Component_Type);
   procedure Append_All (New_Vals : Table_Type);
   procedure Set_Item (Index : Valid_Table_Index_Type; Item : Table_Component_Type);
   procedure Allocate (Num : Integer := 1);
   generic
      with procedure Action
        (Index : Valid_Table_Index_Type;
         Item : Table_Component_Type;
         Quit : in out Boolean) is <>;
   procedure For_Each;
   generic
      with function Lt (Comp1, Comp2 : Table_Component_Type) return Boolean;
   procedure Sort_Table;
private
   type Saved_Table is null record;
end GNAT.Table;

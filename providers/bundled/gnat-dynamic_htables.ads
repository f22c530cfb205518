package GNAT.Dynamic_HTables is
   generic
      type Header_Num is range <>;
      type Element is private;
      No_Element : Element;
      type Key is private;
      with function Hash (F : Key) return Header_Num;
      with function Equal (F1, F2 : Key) return Boolean;
   package Simple_HTable is
      type Instance is private;
      Nil : constant Instance;
      procedure Reset (T : in out Instance);
      procedure Set (T : in out Instance; K : Key; E : Element);
      function Get (T : Instance; K : Key) return Element;
      procedure Remove (T : Instance; K : Key);
      type Key_Option (Present : Boolean := False) is record
         case Present is
            when True => K : Key;
            when False => null;
         end case;
      end record;
      function Get_First (T : Instance) return Element;
      function Get_First_Key (T : Instance) return Key_Option;
      function Get_Next (T : Instance) return Element;
      function Get_Next_Key (T : Instance) return Key_Option;
   private
      type Instance is null record;
      Nil : constant Instance := (null record);
   end Simple_HTable;

   generic
      type Header_Num is range <>;
      type Element (<>) is limited private;
      type Elmt_Ptr is private;
      Null_Ptr : Elmt_Ptr;
      with function Next (E : Elmt_Ptr) return Elmt_Ptr;
      with procedure Set_Next (E, Next : Elmt_Ptr);
      type Key is limited private;
      with function Get_Key (E : Elmt_Ptr) return Key;
      with function Hash (F : Key) return Header_Num;
      with function Equal (F1, F2 : Key) return Boolean;
   package Static_HTable is
      type Instance is private;
      Nil : constant Instance;
      procedure Reset (T : in out Instance);
      procedure Set (T : in out Instance; E : Elmt_Ptr);
      function Get (T : Instance; K : Key) return Elmt_Ptr;
      procedure Remove (T : Instance; K : Key);
      function Get_First (T : Instance) return Elmt_Ptr;
      function Get_Next (T : Instance) return Elmt_Ptr;
   private
      type Instance is null record;
      Nil : constant Instance := (null record);
   end Static_HTable;

   function Hash_Two_Keys (Left, Right : Bucket_Range_Type) return Bucket_Range_Type;
   subtype Factor_Type is Bucket_Range_Type range 2 .. 100;
   subtype Threshold_Type is Long_Float range 0.0 .. Long_Float'Last;

   generic
      type Key_Type is private;
      type Value_Type is private;
      No_Value : Value_Type;
      Expansion_Threshold : Threshold_Type;
      Expansion_Factor : Factor_Type;
      Compression_Threshold : Threshold_Type;
      Compression_Factor : Factor_Type;
      with function "=" (Left, Right : Key_Type) return Boolean;
      with procedure Destroy_Value (Val : in out Value_Type);
      with function Hash (Key : Key_Type) return Bucket_Range_Type;
   package Dynamic_Hash_Tables is
      type Dynamic_Hash_Table is private;
      type Iterator is private;
      Nil : constant Dynamic_Hash_Table;

      function Create (Initial_Size : Positive) return Dynamic_Hash_Table;
      procedure Destroy (T : in out Dynamic_Hash_Table);
      procedure Reset (T : Dynamic_Hash_Table);
      function Is_Empty (T : Dynamic_Hash_Table) return Boolean;
      function Present (T : Dynamic_Hash_Table) return Boolean;
      function Size (T : Dynamic_Hash_Table) return Natural;
      function Iterate (T : Dynamic_Hash_Table) return Iterator;
      function Contains (T : Dynamic_Hash_Table; Key : Key_Type) return Boolean;
      function Get (T : Dynamic_Hash_Table; Key : Key_Type) return Value_Type;
      procedure Put (T : Dynamic_Hash_Table; Key : Key_Type; Value : Value_Type);
      procedure Delete (T : Dynamic_Hash_Table; Key : Key_Type);
      function Has_Next (Iter : Iterator) return Boolean;
      procedure Next (Iter : in out Iterator; Key : out Key_Type);
   private
      type Dynamic_Hash_Table is null record;
      type Iterator is null record;
      Nil : constant Dynamic_Hash_Table := (null record);
   end Dynamic_Hash_Tables;
end GNAT.Dynamic_HTables;

package GNAT.HTable with Preelaborate is
   generic
      type Header_Num is range <>;
      type Element is private;
      No_Element : Element;
      type Key is private;
      with function Hash (F : Key) return Header_Num;
      with function Equal (F1, F2 : Key) return Boolean;
   package Simple_HTable is
      procedure Reset;
      procedure Set (K : Key; E : Element);
      function Get (K : Key) return Element;
      procedure Remove (K : Key);
      function Get_First return Element;
      procedure Get_First (K : in out Key; E : out Element);
      function Get_Next return Element;
      procedure Get_Next (K : in out Key; E : out Element);
   end Simple_HTable;

   generic
      type Header_Num is range <>;
      type Element (<>) is limited private;
      type Elmt_Ptr is private;
      Null_Ptr : Elmt_Ptr;
      with procedure Set_Next (E, Next : Elmt_Ptr);
      with function Next (E : Elmt_Ptr) return Elmt_Ptr;
      type Key is limited private;
      with function Get_Key (E : Elmt_Ptr) return Key;
      with function Hash (F : Key) return Header_Num;
      with function Equal (F1, F2 : Key) return Boolean;
   package Static_HTable is
      procedure Reset;
      procedure Set (E : Elmt_Ptr);
      function Get (K : Key) return Elmt_Ptr;
      procedure Remove (K : Key);
      function Get_First return Elmt_Ptr;
      function Get_Next return Elmt_Ptr;
      function Present (K : Key) return Boolean;
      function Set_If_Not_Present (E : Elmt_Ptr) return Boolean;
   end Static_HTable;

   generic
      type Header_Num is range <>;
   function Hash (Key : String) return Header_Num;
end GNAT.HTable;

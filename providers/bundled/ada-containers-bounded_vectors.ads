with Ada.Iterator_Interfaces;
generic
   type Index_Type is range <>;
   type Element_Type is private;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Bounded_Vectors with Pure is
   subtype Extended_Index is Index_Type'Base
     range Index_Type'First - 1 .. Index_Type'Min (Index_Type'Base'Last - 1, Index_Type'Last) + 1;
   No_Index : constant Extended_Index := Extended_Index'First;

   type Vector (Capacity : Count_Type) is tagged private with
     Constant_Indexing => Constant_Reference,
     Variable_Indexing => Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Aggregate => (Empty => Empty, Add_Unnamed => Append, New_Indexed => New_Vector, Assign_Indexed => Replace_Element),
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_Vector : constant Vector;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   function Has_Element (Container : Vector; Position : Cursor) return Boolean;
   package Vector_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   type Reference_Type (Element : not null access Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Vector; Position : Cursor) return Constant_Reference_Type;
   function Reference (Container : aliased in out Vector; Position : Cursor) return Reference_Type;

   function "=" (Left, Right : Vector) return Boolean;
   function Is_Empty (Container : Vector) return Boolean;
   function Element (Position : Cursor) return Element_Type;
   function Element (Container : Vector; Position : Cursor) return Element_Type;
   procedure Query_Element (Position : Cursor; Process : not null access procedure (Element : Element_Type));
   procedure Query_Element
     (Container : Vector;
      Position : Cursor;
      Process : not null access procedure (Element : Element_Type));
   procedure Update_Element
     (Container : in out Vector;
      Position : Cursor;
      Process : not null access procedure (Element : in out Element_Type));
   function Length (Container : Vector) return Count_Type;
   function First (Container : Vector) return Cursor;
   function Next (Position : Cursor) return Cursor;
   function Next (Container : Vector; Position : Cursor) return Cursor;
   procedure Next (Position : in out Cursor);
   procedure Next (Container : Vector; Position : in out Cursor);
   function Previous (Position : Cursor) return Cursor;
   function Previous (Container : Vector; Position : Cursor) return Cursor;
   procedure Previous (Position : in out Cursor);
   procedure Previous (Container : Vector; Position : in out Cursor);
   procedure Iterate (Container : Vector; Process : not null access procedure (Position : Cursor));
   function Iterate (Container : Vector) return Vector_Iterator_Interfaces.Reversible_Iterator'Class;
   function Iterate
     (Container : Vector;
      Start : Cursor) return Vector_Iterator_Interfaces.Reversible_Iterator'Class;
   procedure Reverse_Iterate (Container : Vector; Process : not null access procedure (Position : Cursor));
   function Last (Container : Vector) return Cursor;
   function First_Element (Container : Vector) return Element_Type;
   function Last_Element (Container : Vector) return Element_Type;
   function Find (Container : Vector; Item : Element_Type; Position : Cursor := No_Element) return Cursor;
   function Reverse_Find
     (Container : Vector;
      Item : Element_Type;
      Position : Cursor := No_Element) return Cursor;
   function Contains (Container : Vector; Item : Element_Type) return Boolean;
   function Maximum_Length return Count_Type;
   function Capacity (Container : Vector) return Count_Type;
   function To_Vector (Length : Count_Type) return Vector;
   function To_Vector (New_Item : Element_Type; Length : Count_Type) return Vector;
   function New_Vector (First, Last : Index_Type) return Vector;
   function "&" (Left : Vector; Right : Vector) return Vector;
   function "&" (Left : Vector; Right : Element_Type) return Vector;
   function "&" (Left : Element_Type; Right : Vector) return Vector;
   function "&" (Left : Element_Type; Right : Element_Type) return Vector;
   function To_Cursor (Container : Vector; Index : Extended_Index) return Cursor;
   function To_Index (Position : Cursor) return Extended_Index;
   function To_Index (Container : Vector; Position : Cursor) return Extended_Index;
   function Constant_Reference
     (Container : aliased Vector;
      Index : Index_Type) return Constant_Reference_Type;
   function Reference (Container : aliased in out Vector; Index : Index_Type) return Reference_Type;
   function Element (Container : Vector; Index : Index_Type) return Element_Type;
   procedure Query_Element
     (Container : Vector;
      Index : Index_Type;
      Process : not null access procedure (Element : Element_Type));
   procedure Update_Element
     (Container : in out Vector;
      Index : Index_Type;
      Process : not null access procedure (Element : in out Element_Type));
   function First_Index (Container : Vector) return Index_Type;
   function Last_Index (Container : Vector) return Extended_Index;
   function Find_Index
     (Container : Vector;
      Item : Element_Type;
      Index : Index_Type := Index_Type'First) return Extended_Index;
   function Reverse_Find_Index
     (Container : Vector;
      Item : Element_Type;
      Index : Index_Type := Index_Type'Last) return Extended_Index;
   procedure Replace_Element (Container : in out Vector; Position : Cursor; New_Item : Element_Type);
   procedure Swap (Container : in out Vector; I, J : Cursor);
   procedure Replace_Element (Container : in out Vector; Index : Index_Type; New_Item : Element_Type);
   procedure Swap (Container : in out Vector; I, J : Index_Type);

   function Empty (Capacity : Count_Type := 10) return Vector;
   function Tampering_With_Cursors_Prohibited (Container : Vector) return Boolean;
   function Tampering_With_Elements_Prohibited (Container : Vector) return Boolean;
   procedure Reserve_Capacity (Container : in out Vector; Capacity : Count_Type);
   procedure Clear (Container : in out Vector);
   procedure Assign (Target : in out Vector; Source : Vector);
   function Copy (Source : Vector; Capacity : Count_Type := 0) return Vector;
   procedure Move (Target, Source : in out Vector);
   procedure Insert
     (Container : in out Vector;
      Before : Cursor;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Insert
     (Container : in out Vector;
      Before : Cursor;
      New_Item : Element_Type;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Insert
     (Container : in out Vector;
      Before : Cursor;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Prepend (Container : in out Vector; New_Item : Element_Type; Count : Count_Type := 1);
   procedure Append (Container : in out Vector; New_Item : Element_Type; Count : Count_Type);
   procedure Append (Container : in out Vector; New_Item : Element_Type);
   procedure Delete (Container : in out Vector; Position : in out Cursor; Count : Count_Type := 1);
   procedure Delete_First (Container : in out Vector; Count : Count_Type := 1);
   procedure Delete_Last (Container : in out Vector; Count : Count_Type := 1);
   procedure Reverse_Elements (Container : in out Vector);

   generic
      with function "<" (Left, Right : Element_Type) return Boolean is <>;
   package Generic_Sorting is
      function Is_Sorted (Container : Vector) return Boolean;
      procedure Sort (Container : in out Vector);
      procedure Merge (Target, Source : in out Vector);
   end Generic_Sorting;

   procedure Set_Length (Container : in out Vector; Length : Count_Type);
   procedure Insert_Vector (Container : in out Vector; Before : Extended_Index; New_Item : Vector);
   procedure Insert_Vector (Container : in out Vector; Before : Cursor; New_Item : Vector);
   procedure Insert_Vector
     (Container : in out Vector;
      Before : Cursor;
      New_Item : Vector;
      Position : out Cursor);
   procedure Prepend_Vector (Container : in out Vector; New_Item : Vector);
   procedure Append_Vector (Container : in out Vector; New_Item : Vector);
   procedure Insert (Container : in out Vector; Before : Extended_Index; New_Item : Vector);
   procedure Insert (Container : in out Vector; Before : Cursor; New_Item : Vector);
   procedure Insert (Container : in out Vector; Before : Cursor; New_Item : Vector; Position : out Cursor);
   procedure Prepend (Container : in out Vector; New_Item : Vector);
   procedure Append (Container : in out Vector; New_Item : Vector);
   procedure Insert
     (Container : in out Vector;
      Before : Extended_Index;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Insert (Container : in out Vector; Before : Extended_Index; Count : Count_Type := 1);
   procedure Insert_Space (Container : in out Vector; Before : Extended_Index; Count : Count_Type := 1);
   procedure Insert_Space
     (Container : in out Vector;
      Before : Cursor;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Delete (Container : in out Vector; Index : Extended_Index; Count : Count_Type := 1);

   package Stable is
      type Vector (Base : not null access Bounded_Vectors.Vector) is tagged limited private with
        Constant_Indexing => Constant_Reference,
        Variable_Indexing => Reference,
        Default_Iterator => Iterate,
        Iterator_Element => Element_Type,
        Preelaborable_Initialization;
      type Cursor is private with Preelaborable_Initialization;
      Empty_Vector : constant Vector;
      No_Element : constant Cursor;
      function Has_Element (Position : Cursor) return Boolean;
      function Has_Element (Container : Vector; Position : Cursor) return Boolean;
      package Vector_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

      type Constant_Reference_Type (Element : not null access constant Element_Type) is private
        with Implicit_Dereference => Element;
      type Reference_Type (Element : not null access Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference
        (Container : aliased Vector;
         Position : Cursor) return Constant_Reference_Type;
      function Reference (Container : aliased in out Vector; Position : Cursor) return Reference_Type;

      function "=" (Left, Right : Vector) return Boolean;
      function Is_Empty (Container : Vector) return Boolean;
      function Element (Position : Cursor) return Element_Type;
      function Element (Container : Vector; Position : Cursor) return Element_Type;
      procedure Query_Element
        (Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Query_Element
        (Container : Vector;
         Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Update_Element
        (Container : in out Vector;
         Position : Cursor;
         Process : not null access procedure (Element : in out Element_Type));
      function Length (Container : Vector) return Count_Type;
      function First (Container : Vector) return Cursor;
      function Next (Position : Cursor) return Cursor;
      function Next (Container : Vector; Position : Cursor) return Cursor;
      procedure Next (Position : in out Cursor);
      procedure Next (Container : Vector; Position : in out Cursor);
      function Previous (Position : Cursor) return Cursor;
      function Previous (Container : Vector; Position : Cursor) return Cursor;
      procedure Previous (Position : in out Cursor);
      procedure Previous (Container : Vector; Position : in out Cursor);
      procedure Iterate (Container : Vector; Process : not null access procedure (Position : Cursor));
      function Iterate (Container : Vector) return Vector_Iterator_Interfaces.Reversible_Iterator'Class;
      function Iterate
        (Container : Vector;
         Start : Cursor) return Vector_Iterator_Interfaces.Reversible_Iterator'Class;
      procedure Reverse_Iterate (Container : Vector; Process : not null access procedure (Position : Cursor));
      function Last (Container : Vector) return Cursor;
      function First_Element (Container : Vector) return Element_Type;
      function Last_Element (Container : Vector) return Element_Type;
      function Find (Container : Vector; Item : Element_Type; Position : Cursor := No_Element) return Cursor;
      function Reverse_Find
        (Container : Vector;
         Item : Element_Type;
         Position : Cursor := No_Element) return Cursor;
      function Contains (Container : Vector; Item : Element_Type) return Boolean;
      function Maximum_Length return Count_Type;
      function Capacity (Container : Vector) return Count_Type;
      function To_Vector (Length : Count_Type) return Vector;
      function To_Vector (New_Item : Element_Type; Length : Count_Type) return Vector;
      function New_Vector (First, Last : Index_Type) return Vector;
      function "&" (Left : Vector; Right : Vector) return Vector;
      function "&" (Left : Vector; Right : Element_Type) return Vector;
      function "&" (Left : Element_Type; Right : Vector) return Vector;
      function "&" (Left : Element_Type; Right : Element_Type) return Vector;
      function To_Cursor (Container : Vector; Index : Extended_Index) return Cursor;
      function To_Index (Position : Cursor) return Extended_Index;
      function To_Index (Container : Vector; Position : Cursor) return Extended_Index;
      function Constant_Reference
        (Container : aliased Vector;
         Index : Index_Type) return Constant_Reference_Type;
      function Reference (Container : aliased in out Vector; Index : Index_Type) return Reference_Type;
      function Element (Container : Vector; Index : Index_Type) return Element_Type;
      procedure Query_Element
        (Container : Vector;
         Index : Index_Type;
         Process : not null access procedure (Element : Element_Type));
      procedure Update_Element
        (Container : in out Vector;
         Index : Index_Type;
         Process : not null access procedure (Element : in out Element_Type));
      function First_Index (Container : Vector) return Index_Type;
      function Last_Index (Container : Vector) return Extended_Index;
      function Find_Index
        (Container : Vector;
         Item : Element_Type;
         Index : Index_Type := Index_Type'First) return Extended_Index;
      function Reverse_Find_Index
        (Container : Vector;
         Item : Element_Type;
         Index : Index_Type := Index_Type'Last) return Extended_Index;
      procedure Replace_Element (Container : in out Vector; Position : Cursor; New_Item : Element_Type);
      procedure Swap (Container : in out Vector; I, J : Cursor);
      procedure Replace_Element (Container : in out Vector; Index : Index_Type; New_Item : Element_Type);
      procedure Swap (Container : in out Vector; I, J : Index_Type);
      procedure Assign (Target : in out Bounded_Vectors.Vector; Source : Vector);
      function Copy (Source : Bounded_Vectors.Vector) return Vector;
   private
      type Vector (Base : not null access Bounded_Vectors.Vector) is tagged limited null record;
      type Cursor is null record;
      type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
      type Reference_Type (Element : not null access Element_Type) is null record;
      Empty_Vector : constant Vector := (raise Program_Error);
      No_Element : constant Cursor := (null record);
   end Stable;
private
   type Vector (Capacity : Count_Type) is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   type Reference_Type (Element : not null access Element_Type) is null record;
   Empty_Vector : constant Vector := (Capacity => 0);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Bounded_Vectors;

with Ada.Iterator_Interfaces;
generic
   type Element_Type (<>) is private;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Indefinite_Doubly_Linked_Lists with Preelaborate is
   type List is tagged private with
     Constant_Indexing => Constant_Reference,
     Variable_Indexing => Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Aggregate => (Empty => Empty, Add_Unnamed => Append),
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_List : constant List;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   function Has_Element (Container : List; Position : Cursor) return Boolean;
   package List_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   type Reference_Type (Element : not null access Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased List; Position : Cursor) return Constant_Reference_Type;
   function Reference (Container : aliased in out List; Position : Cursor) return Reference_Type;

   function "=" (Left, Right : List) return Boolean;
   function Is_Empty (Container : List) return Boolean;
   function Element (Position : Cursor) return Element_Type;
   function Element (Container : List; Position : Cursor) return Element_Type;
   procedure Query_Element (Position : Cursor; Process : not null access procedure (Element : Element_Type));
   procedure Query_Element
     (Container : List;
      Position : Cursor;
      Process : not null access procedure (Element : Element_Type));
   procedure Update_Element
     (Container : in out List;
      Position : Cursor;
      Process : not null access procedure (Element : in out Element_Type));
   function Length (Container : List) return Count_Type;
   function First (Container : List) return Cursor;
   function Next (Position : Cursor) return Cursor;
   function Next (Container : List; Position : Cursor) return Cursor;
   procedure Next (Position : in out Cursor);
   procedure Next (Container : List; Position : in out Cursor);
   function Previous (Position : Cursor) return Cursor;
   function Previous (Container : List; Position : Cursor) return Cursor;
   procedure Previous (Position : in out Cursor);
   procedure Previous (Container : List; Position : in out Cursor);
   procedure Iterate (Container : List; Process : not null access procedure (Position : Cursor));
   function Iterate (Container : List) return List_Iterator_Interfaces.Reversible_Iterator'Class;
   function Iterate
     (Container : List;
      Start : Cursor) return List_Iterator_Interfaces.Reversible_Iterator'Class;
   procedure Reverse_Iterate (Container : List; Process : not null access procedure (Position : Cursor));
   function Last (Container : List) return Cursor;
   function First_Element (Container : List) return Element_Type;
   function Last_Element (Container : List) return Element_Type;
   function Find (Container : List; Item : Element_Type; Position : Cursor := No_Element) return Cursor;
   function Reverse_Find
     (Container : List;
      Item : Element_Type;
      Position : Cursor := No_Element) return Cursor;
   function Contains (Container : List; Item : Element_Type) return Boolean;
   procedure Replace_Element (Container : in out List; Position : Cursor; New_Item : Element_Type);
   procedure Swap (Container : in out List; I, J : Cursor);

   function Empty return List;
   function Tampering_With_Cursors_Prohibited (Container : List) return Boolean;
   function Tampering_With_Elements_Prohibited (Container : List) return Boolean;
   procedure Clear (Container : in out List);
   procedure Assign (Target : in out List; Source : List);
   function Copy (Source : List) return List;
   procedure Move (Target, Source : in out List);
   procedure Insert
     (Container : in out List;
      Before : Cursor;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Insert
     (Container : in out List;
      Before : Cursor;
      New_Item : Element_Type;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Prepend (Container : in out List; New_Item : Element_Type; Count : Count_Type := 1);
   procedure Append (Container : in out List; New_Item : Element_Type; Count : Count_Type);
   procedure Append (Container : in out List; New_Item : Element_Type);
   procedure Delete (Container : in out List; Position : in out Cursor; Count : Count_Type := 1);
   procedure Delete_First (Container : in out List; Count : Count_Type := 1);
   procedure Delete_Last (Container : in out List; Count : Count_Type := 1);
   procedure Reverse_Elements (Container : in out List);

   generic
      with function "<" (Left, Right : Element_Type) return Boolean is <>;
   package Generic_Sorting is
      function Is_Sorted (Container : List) return Boolean;
      procedure Sort (Container : in out List);
      procedure Merge (Target, Source : in out List);
   end Generic_Sorting;

   procedure Swap_Links (Container : in out List; I, J : Cursor);
   procedure Splice (Target : in out List; Before : Cursor; Source : in out List);
   procedure Splice (Target : in out List; Before : Cursor; Source : in out List; Position : in out Cursor);
   procedure Splice (Container : in out List; Before, Position : Cursor);

   package Stable is
      type List (Base : not null access Indefinite_Doubly_Linked_Lists.List) is tagged limited private with
        Constant_Indexing => Constant_Reference,
        Variable_Indexing => Reference,
        Default_Iterator => Iterate,
        Iterator_Element => Element_Type,
        Preelaborable_Initialization;
      type Cursor is private with Preelaborable_Initialization;
      Empty_List : constant List;
      No_Element : constant Cursor;
      function Has_Element (Position : Cursor) return Boolean;
      function Has_Element (Container : List; Position : Cursor) return Boolean;
      package List_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

      type Constant_Reference_Type (Element : not null access constant Element_Type) is private
        with Implicit_Dereference => Element;
      type Reference_Type (Element : not null access Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference
        (Container : aliased List;
         Position : Cursor) return Constant_Reference_Type;
      function Reference (Container : aliased in out List; Position : Cursor) return Reference_Type;

      function "=" (Left, Right : List) return Boolean;
      function Is_Empty (Container : List) return Boolean;
      function Element (Position : Cursor) return Element_Type;
      function Element (Container : List; Position : Cursor) return Element_Type;
      procedure Query_Element
        (Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Query_Element
        (Container : List;
         Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Update_Element
        (Container : in out List;
         Position : Cursor;
         Process : not null access procedure (Element : in out Element_Type));
      function Length (Container : List) return Count_Type;
      function First (Container : List) return Cursor;
      function Next (Position : Cursor) return Cursor;
      function Next (Container : List; Position : Cursor) return Cursor;
      procedure Next (Position : in out Cursor);
      procedure Next (Container : List; Position : in out Cursor);
      function Previous (Position : Cursor) return Cursor;
      function Previous (Container : List; Position : Cursor) return Cursor;
      procedure Previous (Position : in out Cursor);
      procedure Previous (Container : List; Position : in out Cursor);
      procedure Iterate (Container : List; Process : not null access procedure (Position : Cursor));
      function Iterate (Container : List) return List_Iterator_Interfaces.Reversible_Iterator'Class;
      function Iterate
        (Container : List;
         Start : Cursor) return List_Iterator_Interfaces.Reversible_Iterator'Class;
      procedure Reverse_Iterate (Container : List; Process : not null access procedure (Position : Cursor));
      function Last (Container : List) return Cursor;
      function First_Element (Container : List) return Element_Type;
      function Last_Element (Container : List) return Element_Type;
      function Find (Container : List; Item : Element_Type; Position : Cursor := No_Element) return Cursor;
      function Reverse_Find
        (Container : List;
         Item : Element_Type;
         Position : Cursor := No_Element) return Cursor;
      function Contains (Container : List; Item : Element_Type) return Boolean;
      procedure Assign (Target : in out Indefinite_Doubly_Linked_Lists.List; Source : List);
      function Copy (Source : Indefinite_Doubly_Linked_Lists.List) return List;
   private
      type List (Base : not null access Indefinite_Doubly_Linked_Lists.List) is tagged limited null record;
      type Cursor is null record;
      type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
      type Reference_Type (Element : not null access Element_Type) is null record;
      Empty_List : constant List := (raise Program_Error);
      No_Element : constant Cursor := (null record);
   end Stable;
private
   type List is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   type Reference_Type (Element : not null access Element_Type) is null record;
   Empty_List : constant List := (null record);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Indefinite_Doubly_Linked_Lists;

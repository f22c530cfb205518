with Ada.Iterator_Interfaces;
generic
   type Element_Type is private;
   with function "<" (Left, Right : Element_Type) return Boolean is <>;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Bounded_Ordered_Sets with Pure is
   type Set (Capacity : Count_Type) is tagged private with
     Constant_Indexing => Constant_Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Aggregate => (Empty => Empty, Add_Unnamed => Include),
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_Set : constant Set;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   function Has_Element (Container : Set; Position : Cursor) return Boolean;
   package Set_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Set; Position : Cursor) return Constant_Reference_Type;

   function "=" (Left, Right : Set) return Boolean;
   function Is_Empty (Container : Set) return Boolean;
   function Element (Position : Cursor) return Element_Type;
   function Element (Container : Set; Position : Cursor) return Element_Type;
   procedure Query_Element (Position : Cursor; Process : not null access procedure (Element : Element_Type));
   procedure Query_Element
     (Container : Set;
      Position : Cursor;
      Process : not null access procedure (Element : Element_Type));
   function Length (Container : Set) return Count_Type;
   function First (Container : Set) return Cursor;
   function Next (Position : Cursor) return Cursor;
   function Next (Container : Set; Position : Cursor) return Cursor;
   procedure Next (Position : in out Cursor);
   procedure Next (Container : Set; Position : in out Cursor);
   function Previous (Position : Cursor) return Cursor;
   function Previous (Container : Set; Position : Cursor) return Cursor;
   procedure Previous (Position : in out Cursor);
   procedure Previous (Container : Set; Position : in out Cursor);
   procedure Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
   function Iterate (Container : Set) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
   function Iterate
     (Container : Set;
      Start : Cursor) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
   procedure Reverse_Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
   function Last (Container : Set) return Cursor;
   function First_Element (Container : Set) return Element_Type;
   function Last_Element (Container : Set) return Element_Type;
   function Find (Container : Set; Item : Element_Type) return Cursor;
   function Floor (Container : Set; Item : Element_Type) return Cursor;
   function Ceiling (Container : Set; Item : Element_Type) return Cursor;
   function Contains (Container : Set; Item : Element_Type) return Boolean;
   function "<" (Left : Cursor; Right : Cursor) return Boolean;
   function "<" (Left : Cursor; Right : Element_Type) return Boolean;
   function "<" (Left : Element_Type; Right : Cursor) return Boolean;
   function ">" (Left : Cursor; Right : Cursor) return Boolean;
   function ">" (Left : Cursor; Right : Element_Type) return Boolean;
   function ">" (Left : Element_Type; Right : Cursor) return Boolean;
   function To_Set (New_Item : Element_Type) return Set;
   function Equivalent_Sets (Left, Right : Set) return Boolean;
   function Overlap (Left, Right : Set) return Boolean;
   function Is_Subset (Subset, Of_Set : Set) return Boolean;
   function Union (Left, Right : Set) return Set;
   function "or" (Left, Right : Set) return Set renames Union;
   function Intersection (Left, Right : Set) return Set;
   function "and" (Left, Right : Set) return Set renames Intersection;
   function Difference (Left, Right : Set) return Set;
   function "-" (Left, Right : Set) return Set renames Difference;
   function Symmetric_Difference (Left, Right : Set) return Set;
   function "xor" (Left, Right : Set) return Set renames Symmetric_Difference;
   procedure Replace_Element (Container : in out Set; Position : Cursor; New_Item : Element_Type);
   procedure Replace (Container : in out Set; New_Item : Element_Type);

   function Empty (Capacity : Count_Type := 10) return Set;
   function Tampering_With_Cursors_Prohibited (Container : Set) return Boolean;
   procedure Clear (Container : in out Set);
   procedure Assign (Target : in out Set; Source : Set);
   function Copy (Source : Set; Capacity : Count_Type := 0) return Set;
   procedure Move (Target, Source : in out Set);
   procedure Insert
     (Container : in out Set;
      New_Item : Element_Type;
      Position : out Cursor;
      Inserted : out Boolean);
   procedure Insert (Container : in out Set; New_Item : Element_Type);
   procedure Include (Container : in out Set; New_Item : Element_Type);
   procedure Exclude (Container : in out Set; Item : Element_Type);
   procedure Delete (Container : in out Set; Item : Element_Type);
   procedure Delete (Container : in out Set; Position : in out Cursor);
   procedure Delete_First (Container : in out Set);
   procedure Delete_Last (Container : in out Set);
   function Equivalent_Elements (Left, Right : Element_Type) return Boolean;
   procedure Union (Target : in out Set; Source : Set);
   procedure Intersection (Target : in out Set; Source : Set);
   procedure Difference (Target : in out Set; Source : Set);
   procedure Symmetric_Difference (Target : in out Set; Source : Set);
   generic
      type Key_Type (<>) is private;
      with function Key (Element : Element_Type) return Key_Type;
      with function "<" (Left, Right : Key_Type) return Boolean is <>;
   package Generic_Keys is
      function Equivalent_Keys (Left, Right : Key_Type) return Boolean;
      function Key (Position : Cursor) return Key_Type;
      function Key (Container : Set; Position : Cursor) return Key_Type;
      function Find (Container : Set; Key : Key_Type) return Cursor;
      function Floor (Container : Set; Key : Key_Type) return Cursor;
      function Ceiling (Container : Set; Key : Key_Type) return Cursor;
      function Contains (Container : Set; Key : Key_Type) return Boolean;
      procedure Exclude (Container : in out Set; Key : Key_Type);
      procedure Delete (Container : in out Set; Key : Key_Type);
      function Element (Container : Set; Key : Key_Type) return Element_Type;
      procedure Replace (Container : in out Set; Key : Key_Type; New_Item : Element_Type);
      procedure Update_Element_Preserving_Key
        (Container : in out Set;
         Position : Cursor;
         Process : not null access procedure (Element : in out Element_Type));
      type Reference_Type (Element : not null access Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference (Container : aliased Set; Key : Key_Type) return Constant_Reference_Type;
      function Reference_Preserving_Key
        (Container : aliased in out Set;
         Position : Cursor) return Reference_Type;
      function Reference_Preserving_Key
        (Container : aliased in out Set;
         Key : Key_Type) return Reference_Type;
   private
      type Reference_Type (Element : not null access Element_Type) is null record;
   end Generic_Keys;

   package Stable is
      type Set (Base : not null access Bounded_Ordered_Sets.Set) is tagged limited private with
        Constant_Indexing => Constant_Reference,
        Default_Iterator => Iterate,
        Iterator_Element => Element_Type,
        Preelaborable_Initialization;
      type Cursor is private with Preelaborable_Initialization;
      Empty_Set : constant Set;
      No_Element : constant Cursor;
      function Has_Element (Position : Cursor) return Boolean;
      function Has_Element (Container : Set; Position : Cursor) return Boolean;
      package Set_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

      type Constant_Reference_Type (Element : not null access constant Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference (Container : aliased Set; Position : Cursor) return Constant_Reference_Type;

      function "=" (Left, Right : Set) return Boolean;
      function Is_Empty (Container : Set) return Boolean;
      function Element (Position : Cursor) return Element_Type;
      function Element (Container : Set; Position : Cursor) return Element_Type;
      procedure Query_Element
        (Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Query_Element
        (Container : Set;
         Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      function Length (Container : Set) return Count_Type;
      function First (Container : Set) return Cursor;
      function Next (Position : Cursor) return Cursor;
      function Next (Container : Set; Position : Cursor) return Cursor;
      procedure Next (Position : in out Cursor);
      procedure Next (Container : Set; Position : in out Cursor);
      function Previous (Position : Cursor) return Cursor;
      function Previous (Container : Set; Position : Cursor) return Cursor;
      procedure Previous (Position : in out Cursor);
      procedure Previous (Container : Set; Position : in out Cursor);
      procedure Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
      function Iterate (Container : Set) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
      function Iterate
        (Container : Set;
         Start : Cursor) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
      procedure Reverse_Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
      function Last (Container : Set) return Cursor;
      function First_Element (Container : Set) return Element_Type;
      function Last_Element (Container : Set) return Element_Type;
      function Find (Container : Set; Item : Element_Type) return Cursor;
      function Floor (Container : Set; Item : Element_Type) return Cursor;
      function Ceiling (Container : Set; Item : Element_Type) return Cursor;
      function Contains (Container : Set; Item : Element_Type) return Boolean;
      function "<" (Left : Cursor; Right : Cursor) return Boolean;
      function "<" (Left : Cursor; Right : Element_Type) return Boolean;
      function "<" (Left : Element_Type; Right : Cursor) return Boolean;
      function ">" (Left : Cursor; Right : Cursor) return Boolean;
      function ">" (Left : Cursor; Right : Element_Type) return Boolean;
      function ">" (Left : Element_Type; Right : Cursor) return Boolean;
      function To_Set (New_Item : Element_Type) return Set;
      function Equivalent_Sets (Left, Right : Set) return Boolean;
      function Overlap (Left, Right : Set) return Boolean;
      function Is_Subset (Subset, Of_Set : Set) return Boolean;
      function Union (Left, Right : Set) return Set;
      function "or" (Left, Right : Set) return Set renames Union;
      function Intersection (Left, Right : Set) return Set;
      function "and" (Left, Right : Set) return Set renames Intersection;
      function Difference (Left, Right : Set) return Set;
      function "-" (Left, Right : Set) return Set renames Difference;
      function Symmetric_Difference (Left, Right : Set) return Set;
      function "xor" (Left, Right : Set) return Set renames Symmetric_Difference;
      procedure Assign (Target : in out Bounded_Ordered_Sets.Set; Source : Set);
      function Copy (Source : Bounded_Ordered_Sets.Set) return Set;
   private
      type Set (Base : not null access Bounded_Ordered_Sets.Set) is tagged limited null record;
      type Cursor is null record;
      type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
      Empty_Set : constant Set := (raise Program_Error);
      No_Element : constant Cursor := (null record);
   end Stable;
private
   type Set (Capacity : Count_Type) is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   Empty_Set : constant Set := (Capacity => 0);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Bounded_Ordered_Sets;

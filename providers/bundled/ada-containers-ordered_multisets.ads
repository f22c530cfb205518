with Ada.Iterator_Interfaces;
generic
   type Element_Type is private;
   with function "<" (Left, Right : Element_Type) return Boolean is <>;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Ordered_Multisets with Preelaborate is
   type Set is tagged private with
     Constant_Indexing => Constant_Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_Set : constant Set;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   package Set_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Set; Position : Cursor) return Constant_Reference_Type;

   function Equivalent_Elements (Left, Right : Element_Type) return Boolean;
   function "=" (Left, Right : Set) return Boolean;
   function Equivalent_Sets (Left, Right : Set) return Boolean;
   function Overlap (Left, Right : Set) return Boolean;
   function Is_Subset (Subset, Of_Set : Set) return Boolean;
   function To_Set (New_Item : Element_Type) return Set;
   function Copy (Source : Set) return Set;
   function Length (Container : Set) return Count_Type;
   function Is_Empty (Container : Set) return Boolean;
   function First (Container : Set) return Cursor;
   function Last (Container : Set) return Cursor;
   function First_Element (Container : Set) return Element_Type;
   function Last_Element (Container : Set) return Element_Type;
   procedure Clear (Container : in out Set);
   procedure Delete_First (Container : in out Set);
   procedure Delete_Last (Container : in out Set);
   function Element (Position : Cursor) return Element_Type;
   procedure Query_Element (Position : Cursor; Process : not null access procedure (Element : Element_Type));
   procedure Replace_Element (Container : in out Set; Position : Cursor; New_Item : Element_Type);
   procedure Assign (Target : in out Set; Source : Set);
   procedure Move (Target, Source : in out Set);
   procedure Insert (Container : in out Set; New_Item : Element_Type; Position : out Cursor);
   procedure Insert (Container : in out Set; New_Item : Element_Type);
   procedure Delete (Container : in out Set; Position : in out Cursor);
   procedure Exclude (Container : in out Set; Item : Element_Type);
   procedure Delete (Container : in out Set; Item : Element_Type);
   function Find (Container : Set; Item : Element_Type) return Cursor;
   function Floor (Container : Set; Item : Element_Type) return Cursor;
   function Ceiling (Container : Set; Item : Element_Type) return Cursor;
   function Contains (Container : Set; Item : Element_Type) return Boolean;
   procedure Union (Target : in out Set; Source : Set);
   function Union (Left, Right : Set) return Set;
   function "or" (Left, Right : Set) return Set renames Union;
   procedure Intersection (Target : in out Set; Source : Set);
   function Intersection (Left, Right : Set) return Set;
   function "and" (Left, Right : Set) return Set renames Intersection;
   procedure Difference (Target : in out Set; Source : Set);
   function Difference (Left, Right : Set) return Set;
   function "-" (Left, Right : Set) return Set renames Difference;
   procedure Symmetric_Difference (Target : in out Set; Source : Set);
   function Symmetric_Difference (Left, Right : Set) return Set;
   function "xor" (Left, Right : Set) return Set renames Symmetric_Difference;
   function Next (Position : Cursor) return Cursor;
   procedure Next (Position : in out Cursor);
   function Previous (Position : Cursor) return Cursor;
   procedure Previous (Position : in out Cursor);
   function "<" (Left : Cursor; Right : Cursor) return Boolean;
   function ">" (Left : Cursor; Right : Cursor) return Boolean;
   function "<" (Left : Cursor; Right : Element_Type) return Boolean;
   function ">" (Left : Cursor; Right : Element_Type) return Boolean;
   function "<" (Left : Element_Type; Right : Cursor) return Boolean;
   function ">" (Left : Element_Type; Right : Cursor) return Boolean;
   procedure Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
   procedure Iterate
     (Container : Set;
      Item : Element_Type;
      Process : not null access procedure (Position : Cursor));
   procedure Reverse_Iterate (Container : Set; Process : not null access procedure (Position : Cursor));
   procedure Reverse_Iterate
     (Container : Set;
      Item : Element_Type;
      Process : not null access procedure (Position : Cursor));
   function Iterate (Container : Set) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
   function Iterate
     (Container : Set;
      Start : Cursor) return Set_Iterator_Interfaces.Reversible_Iterator'Class;
   generic
      type Key_Type (<>) is private;
      with function Key (Element : Element_Type) return Key_Type;
      with function "<" (Left, Right : Key_Type) return Boolean is <>;
   package Generic_Keys is
      function Find (Container : Set; Key : Key_Type) return Cursor;
      function Floor (Container : Set; Key : Key_Type) return Cursor;
      function Ceiling (Container : Set; Key : Key_Type) return Cursor;
      function Contains (Container : Set; Key : Key_Type) return Boolean;
      procedure Exclude (Container : in out Set; Key : Key_Type);
      procedure Delete (Container : in out Set; Key : Key_Type);
      function Equivalent_Keys (Left, Right : Key_Type) return Boolean;
      function Key (Position : Cursor) return Key_Type;
      function Element (Container : Set; Key : Key_Type) return Element_Type;
      procedure Update_Element
        (Container : in out Set;
         Position : Cursor;
         Process : not null access procedure (Element : in out Element_Type));
      procedure Iterate
        (Container : Set;
         Key : Key_Type;
         Process : not null access procedure (Position : Cursor));
      procedure Reverse_Iterate
        (Container : Set;
         Key : Key_Type;
         Process : not null access procedure (Position : Cursor));
   end Generic_Keys;
private
   type Set is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   Empty_Set : constant Set := (null record);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Ordered_Multisets;

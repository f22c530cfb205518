with Ada.Iterator_Interfaces;
generic
   type Key_Type (<>) is private;
   type Element_Type (<>) is private;
   with function Hash (Key : Key_Type) return Hash_Type;
   with function Equivalent_Keys (Left, Right : Key_Type) return Boolean;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Indefinite_Hashed_Maps with Preelaborate is
   type Map is tagged private with
     Constant_Indexing => Constant_Reference,
     Variable_Indexing => Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Aggregate => (Empty => Empty, Add_Named => Insert),
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_Map : constant Map;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   function Has_Element (Container : Map; Position : Cursor) return Boolean;
   package Map_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   type Reference_Type (Element : not null access Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Map; Position : Cursor) return Constant_Reference_Type;
   function Reference (Container : aliased in out Map; Position : Cursor) return Reference_Type;

   function "=" (Left, Right : Map) return Boolean;
   function Is_Empty (Container : Map) return Boolean;
   function Element (Position : Cursor) return Element_Type;
   function Element (Container : Map; Position : Cursor) return Element_Type;
   procedure Query_Element
     (Position : Cursor;
      Process : not null access procedure (Key : Key_Type; Element : Element_Type));
   procedure Query_Element
     (Container : Map;
      Position : Cursor;
      Process : not null access procedure (Key : Key_Type; Element : Element_Type));
   procedure Update_Element
     (Container : in out Map;
      Position : Cursor;
      Process : not null access procedure (Key : Key_Type; Element : in out Element_Type));
   function Length (Container : Map) return Count_Type;
   function First (Container : Map) return Cursor;
   function Next (Position : Cursor) return Cursor;
   function Next (Container : Map; Position : Cursor) return Cursor;
   procedure Next (Position : in out Cursor);
   procedure Next (Container : Map; Position : in out Cursor);
   procedure Iterate (Container : Map; Process : not null access procedure (Position : Cursor));
   function Iterate (Container : Map) return Map_Iterator_Interfaces.Forward_Iterator'Class;
   function Find (Container : Map; Key : Key_Type) return Cursor;
   function Contains (Container : Map; Key : Key_Type) return Boolean;
   function Capacity (Container : Map) return Count_Type;
   function Equivalent_Keys (Left : Cursor; Right : Cursor) return Boolean;
   function Equivalent_Keys (Left : Cursor; Right : Key_Type) return Boolean;
   function Equivalent_Keys (Left : Key_Type; Right : Cursor) return Boolean;
   function Key (Position : Cursor) return Key_Type;
   function Key (Container : Map; Position : Cursor) return Key_Type;
   function Constant_Reference (Container : aliased Map; Key : Key_Type) return Constant_Reference_Type;
   function Reference (Container : aliased in out Map; Key : Key_Type) return Reference_Type;
   function Element (Container : Map; Key : Key_Type) return Element_Type;
   procedure Replace_Element (Container : in out Map; Position : Cursor; New_Item : Element_Type);
   procedure Replace (Container : in out Map; Key : Key_Type; New_Item : Element_Type);

   function Empty (Capacity : Count_Type := 10) return Map;
   function Tampering_With_Cursors_Prohibited (Container : Map) return Boolean;
   function Tampering_With_Elements_Prohibited (Container : Map) return Boolean;
   procedure Reserve_Capacity (Container : in out Map; Capacity : Count_Type);
   procedure Clear (Container : in out Map);
   procedure Assign (Target : in out Map; Source : Map);
   function Copy (Source : Map; Capacity : Count_Type := 0) return Map;
   procedure Move (Target, Source : in out Map);
   procedure Insert
     (Container : in out Map;
      Key : Key_Type;
      New_Item : Element_Type;
      Position : out Cursor;
      Inserted : out Boolean);
   procedure Insert (Container : in out Map; Key : Key_Type; New_Item : Element_Type);
   procedure Include (Container : in out Map; Key : Key_Type; New_Item : Element_Type);
   procedure Exclude (Container : in out Map; Key : Key_Type);
   procedure Delete (Container : in out Map; Key : Key_Type);
   procedure Delete (Container : in out Map; Position : in out Cursor);

   package Stable is
      type Map (Base : not null access Indefinite_Hashed_Maps.Map) is tagged limited private with
        Constant_Indexing => Constant_Reference,
        Variable_Indexing => Reference,
        Default_Iterator => Iterate,
        Iterator_Element => Element_Type,
        Preelaborable_Initialization;
      type Cursor is private with Preelaborable_Initialization;
      Empty_Map : constant Map;
      No_Element : constant Cursor;
      function Has_Element (Position : Cursor) return Boolean;
      function Has_Element (Container : Map; Position : Cursor) return Boolean;
      package Map_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

      type Constant_Reference_Type (Element : not null access constant Element_Type) is private
        with Implicit_Dereference => Element;
      type Reference_Type (Element : not null access Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference (Container : aliased Map; Position : Cursor) return Constant_Reference_Type;
      function Reference (Container : aliased in out Map; Position : Cursor) return Reference_Type;

      function "=" (Left, Right : Map) return Boolean;
      function Is_Empty (Container : Map) return Boolean;
      function Element (Position : Cursor) return Element_Type;
      function Element (Container : Map; Position : Cursor) return Element_Type;
      procedure Query_Element
        (Position : Cursor;
         Process : not null access procedure (Key : Key_Type; Element : Element_Type));
      procedure Query_Element
        (Container : Map;
         Position : Cursor;
         Process : not null access procedure (Key : Key_Type; Element : Element_Type));
      procedure Update_Element
        (Container : in out Map;
         Position : Cursor;
         Process : not null access procedure (Key : Key_Type; Element : in out Element_Type));
      function Length (Container : Map) return Count_Type;
      function First (Container : Map) return Cursor;
      function Next (Position : Cursor) return Cursor;
      function Next (Container : Map; Position : Cursor) return Cursor;
      procedure Next (Position : in out Cursor);
      procedure Next (Container : Map; Position : in out Cursor);
      procedure Iterate (Container : Map; Process : not null access procedure (Position : Cursor));
      function Iterate (Container : Map) return Map_Iterator_Interfaces.Forward_Iterator'Class;
      function Find (Container : Map; Key : Key_Type) return Cursor;
      function Contains (Container : Map; Key : Key_Type) return Boolean;
      function Capacity (Container : Map) return Count_Type;
      function Equivalent_Keys (Left : Cursor; Right : Cursor) return Boolean;
      function Equivalent_Keys (Left : Cursor; Right : Key_Type) return Boolean;
      function Equivalent_Keys (Left : Key_Type; Right : Cursor) return Boolean;
      function Key (Position : Cursor) return Key_Type;
      function Key (Container : Map; Position : Cursor) return Key_Type;
      function Constant_Reference (Container : aliased Map; Key : Key_Type) return Constant_Reference_Type;
      function Reference (Container : aliased in out Map; Key : Key_Type) return Reference_Type;
      function Element (Container : Map; Key : Key_Type) return Element_Type;
      procedure Assign (Target : in out Indefinite_Hashed_Maps.Map; Source : Map);
      function Copy (Source : Indefinite_Hashed_Maps.Map) return Map;
   private
      type Map (Base : not null access Indefinite_Hashed_Maps.Map) is tagged limited null record;
      type Cursor is null record;
      type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
      type Reference_Type (Element : not null access Element_Type) is null record;
      Empty_Map : constant Map := (raise Program_Error);
      No_Element : constant Cursor := (null record);
   end Stable;
private
   type Map is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   type Reference_Type (Element : not null access Element_Type) is null record;
   Empty_Map : constant Map := (null record);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Indefinite_Hashed_Maps;

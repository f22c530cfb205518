generic
   type Element_Type (<>) is private;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Indefinite_Holders with Preelaborate is
   type Holder is tagged private with Preelaborable_Initialization;
   Empty_Holder : constant Holder;

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   type Reference_Type (Element : not null access Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Holder) return Constant_Reference_Type;
   function Reference (Container : aliased in out Holder) return Reference_Type;

   function Equal_Element (Left, Right : Element_Type) return Boolean renames "=";
   function "=" (Left, Right : Holder) return Boolean;
   function Tampering_With_The_Element_Prohibited (Container : Holder) return Boolean;
   function Empty return Holder;
   function To_Holder (New_Item : Element_Type) return Holder;
   function Is_Empty (Container : Holder) return Boolean;
   procedure Clear (Container : in out Holder);
   function Element (Container : Holder) return Element_Type;
   procedure Replace_Element (Container : in out Holder; New_Item : Element_Type);
   procedure Query_Element (Container : Holder; Process : not null access procedure (Element : Element_Type));
   procedure Update_Element
     (Container : in out Holder;
      Process : not null access procedure (Element : in out Element_Type));
   procedure Assign (Target : in out Holder; Source : Holder);
   function Copy (Source : Holder) return Holder;
   procedure Move (Target, Source : in out Holder);
   procedure Swap (Left, Right : in out Holder);
private
   type Holder is tagged null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   type Reference_Type (Element : not null access Element_Type) is null record;
   Empty_Holder : constant Holder := (null record);
end Ada.Containers.Indefinite_Holders;

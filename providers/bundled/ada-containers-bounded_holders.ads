generic
   type Element_Type (<>) is private;
   Max_Size_In_Storage_Elements : Natural := Element_Type'Max_Size_In_Storage_Elements;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Bounded_Holders is
   type Holder is private;

   function "=" (Left, Right : Holder) return Boolean;
   function To_Holder (New_Item : Element_Type) return Holder;
   function "+" (New_Item : Element_Type) return Holder renames To_Holder;
   function Get (Container : Holder) return Element_Type;
   procedure Set (Container : in out Holder; New_Item : Element_Type);
   function Constant_Reference (Container : aliased Holder) return not null access constant Element_Type;
   function Reference (Container : not null access Holder) return not null access Element_Type;
private
   type Holder is null record;
end Ada.Containers.Bounded_Holders;

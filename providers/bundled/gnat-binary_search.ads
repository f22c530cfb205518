package GNAT.Binary_Search is
   generic
      type Index_Type is (<>);
      type Element_Type (<>) is private;
      with function Get (Index : Index_Type) return Element_Type;
      with function Before (Left, Right : Element_Type) return Boolean;
      Leftmost : Boolean := True;
   function Index (First, Last, Start : Index_Type; Element : Element_Type) return Index_Type'Base;
   generic
      type Index_Type is (<>);
      type Element_Type (<>) is private;
      with function Before (Index : Index_Type; Element : Element_Type) return Boolean;
   function Leftmost (First, Last, Start : Index_Type; Element : Element_Type) return Index_Type'Base;
   generic
      type Index_Type is (<>);
      type Element_Type (<>) is private;
      with function Before (Element : Element_Type; Index : Index_Type) return Boolean;
   function Rightmost (First, Last, Start : Index_Type; Element : Element_Type) return Index_Type'Base;
end GNAT.Binary_Search;

generic
   type Element is (<>);
   type Element_Sequence is array (Positive range <>) of Element;
   type Element_Set is private;
   with function To_Set (Sequence : Element_Sequence) return Element_Set;
   with function Is_In (Item : Element; Set : Element_Set) return Boolean;
package GNAT.Array_Split with Preelaborate is
   type Slice_Set is private
     with Iterable => (First => First_Cursor, Next => Advance, Has_Element => Has_Element, Element => Slice);
   type Slice_Number is new Natural;
   type Separator_Mode is (Single, Multiple);
   type Position is (Before, After);
   type Slice_Separators is array (Position) of Element;
   type Separators_Indexes is array (Positive range <>) of Positive;
   Array_End : constant Element := Element'First;
   Index_Error : exception;

   procedure Create
     (S : out Slice_Set;
      From : Element_Sequence;
      Separators : Element_Sequence;
      Mode : Separator_Mode := Single);
   function Create
     (From : Element_Sequence;
      Separators : Element_Sequence;
      Mode : Separator_Mode := Single) return Slice_Set;
   procedure Set (S : in out Slice_Set; Separators : Element_Sequence; Mode : Separator_Mode := Single);
   procedure Create
     (S : out Slice_Set;
      From : Element_Sequence;
      Separators : Element_Set;
      Mode : Separator_Mode := Single);
   function Create
     (From : Element_Sequence;
      Separators : Element_Set;
      Mode : Separator_Mode := Single) return Slice_Set;
   procedure Set (S : in out Slice_Set; Separators : Element_Set; Mode : Separator_Mode := Single);
   function Slice_Count (S : Slice_Set) return Slice_Number;
   function Slice (S : Slice_Set; Index : Slice_Number) return Element_Sequence;
   function Separators (S : Slice_Set; Index : Slice_Number) return Slice_Separators;
   function Separators (S : Slice_Set) return Separators_Indexes;
   function First_Cursor (Unused : Slice_Set) return Slice_Number;
   function Advance (Unused : Slice_Set; Position : Slice_Number) return Slice_Number;
   function Has_Element (Cont : Slice_Set; Position : Slice_Number) return Boolean;
private
   type Slice_Set is null record;
end GNAT.Array_Split;

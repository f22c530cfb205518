with Ada.Iterator_Interfaces;
generic
   type Element_Type is private;
   with function "=" (Left, Right : Element_Type) return Boolean is <>;
package Ada.Containers.Bounded_Multiway_Trees with Pure is
   type Tree (Capacity : Count_Type) is tagged private with
     Constant_Indexing => Constant_Reference,
     Variable_Indexing => Reference,
     Default_Iterator => Iterate,
     Iterator_Element => Element_Type,
     Preelaborable_Initialization;
   type Cursor is private with Preelaborable_Initialization;
   Empty_Tree : constant Tree;
   No_Element : constant Cursor;
   function Has_Element (Position : Cursor) return Boolean;
   function Has_Element (Container : Tree; Position : Cursor) return Boolean;
   package Tree_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

   type Constant_Reference_Type (Element : not null access constant Element_Type) is private
     with Implicit_Dereference => Element;
   type Reference_Type (Element : not null access Element_Type) is private
     with Implicit_Dereference => Element;
   function Constant_Reference (Container : aliased Tree; Position : Cursor) return Constant_Reference_Type;
   function Reference (Container : aliased in out Tree; Position : Cursor) return Reference_Type;

   function "=" (Left, Right : Tree) return Boolean;
   function Is_Empty (Container : Tree) return Boolean;
   function Element (Position : Cursor) return Element_Type;
   function Element (Container : Tree; Position : Cursor) return Element_Type;
   procedure Query_Element (Position : Cursor; Process : not null access procedure (Element : Element_Type));
   procedure Query_Element
     (Container : Tree;
      Position : Cursor;
      Process : not null access procedure (Element : Element_Type));
   procedure Update_Element
     (Container : in out Tree;
      Position : Cursor;
      Process : not null access procedure (Element : in out Element_Type));
   function Equal_Element (Left, Right : Element_Type) return Boolean renames "=";
   function Equal_Subtree (Left_Position, Right_Position : Cursor) return Boolean;
   function Node_Count (Container : Tree) return Count_Type;
   function Root (Container : Tree) return Cursor;
   function Is_Ancestor_Of (Container : Tree; Parent, Position : Cursor) return Boolean;
   function Meaningful_For (Container : Tree; Position : Cursor) return Boolean;
   function Find (Container : Tree; Item : Element_Type) return Cursor;
   function Contains (Container : Tree; Item : Element_Type) return Boolean;
   procedure Iterate (Container : Tree; Process : not null access procedure (Position : Cursor));
   function Iterate (Container : Tree) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
   function Iterate_Children
     (Container : Tree;
      Parent : Cursor) return Tree_Iterator_Interfaces.Reversible_Iterator'Class;
   function Subtree_Node_Count (Position : Cursor) return Count_Type;
   function Subtree_Node_Count (Container : Tree; Position : Cursor) return Count_Type;
   function Depth (Position : Cursor) return Count_Type;
   function Depth (Container : Tree; Position : Cursor) return Count_Type;
   function Is_Root (Position : Cursor) return Boolean;
   function Is_Root (Container : Tree; Position : Cursor) return Boolean;
   function Is_Leaf (Position : Cursor) return Boolean;
   function Is_Leaf (Container : Tree; Position : Cursor) return Boolean;
   function Parent (Position : Cursor) return Cursor;
   function Parent (Container : Tree; Position : Cursor) return Cursor;
   function Iterate_Subtree (Position : Cursor) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
   function Iterate_Subtree
     (Container : Tree;
      Position : Cursor) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
   function Find_In_Subtree (Position : Cursor; Item : Element_Type) return Cursor;
   function Find_In_Subtree (Container : Tree; Position : Cursor; Item : Element_Type) return Cursor;
   function Ancestor_Find (Position : Cursor; Item : Element_Type) return Cursor;
   function Ancestor_Find (Container : Tree; Position : Cursor; Item : Element_Type) return Cursor;
   procedure Iterate_Subtree (Position : Cursor; Process : not null access procedure (Position : Cursor));
   procedure Iterate_Subtree
     (Container : Tree;
      Position : Cursor;
      Process : not null access procedure (Position : Cursor));
   function Child_Count (Parent : Cursor) return Count_Type;
   function Child_Count (Container : Tree; Parent : Cursor) return Count_Type;
   function First_Child (Parent : Cursor) return Cursor;
   function First_Child (Container : Tree; Parent : Cursor) return Cursor;
   function Last_Child (Parent : Cursor) return Cursor;
   function Last_Child (Container : Tree; Parent : Cursor) return Cursor;
   function First_Child_Element (Parent : Cursor) return Element_Type;
   function First_Child_Element (Container : Tree; Parent : Cursor) return Element_Type;
   function Last_Child_Element (Parent : Cursor) return Element_Type;
   function Last_Child_Element (Container : Tree; Parent : Cursor) return Element_Type;
   function Child_Depth (Parent, Child : Cursor) return Count_Type;
   function Child_Depth (Container : Tree; Parent, Child : Cursor) return Count_Type;
   procedure Iterate_Children (Parent : Cursor; Process : not null access procedure (Position : Cursor));
   procedure Iterate_Children
     (Container : Tree;
      Parent : Cursor;
      Process : not null access procedure (Position : Cursor));
   procedure Reverse_Iterate_Children
     (Parent : Cursor;
      Process : not null access procedure (Position : Cursor));
   procedure Reverse_Iterate_Children
     (Container : Tree;
      Parent : Cursor;
      Process : not null access procedure (Position : Cursor));
   function Next_Sibling (Position : Cursor) return Cursor;
   function Next_Sibling (Container : Tree; Position : Cursor) return Cursor;
   procedure Next_Sibling (Position : in out Cursor);
   procedure Next_Sibling (Container : Tree; Position : in out Cursor);
   function Previous_Sibling (Position : Cursor) return Cursor;
   function Previous_Sibling (Container : Tree; Position : Cursor) return Cursor;
   procedure Previous_Sibling (Position : in out Cursor);
   procedure Previous_Sibling (Container : Tree; Position : in out Cursor);
   procedure Replace_Element (Container : in out Tree; Position : Cursor; New_Item : Element_Type);
   procedure Swap (Container : in out Tree; I, J : Cursor);

   function Empty (Capacity : Count_Type := 10) return Tree;
   function Tampering_With_Cursors_Prohibited (Container : Tree) return Boolean;
   function Tampering_With_Elements_Prohibited (Container : Tree) return Boolean;
   procedure Clear (Container : in out Tree);
   procedure Assign (Target : in out Tree; Source : Tree);
   function Copy (Source : Tree; Capacity : Count_Type := 0) return Tree;
   procedure Move (Target, Source : in out Tree);
   procedure Delete_Leaf (Container : in out Tree; Position : in out Cursor);
   procedure Delete_Subtree (Container : in out Tree; Position : in out Cursor);
   procedure Delete_Children (Container : in out Tree; Parent : Cursor);
   procedure Insert_Child
     (Container : in out Tree;
      Parent, Before : Cursor;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Insert_Child
     (Container : in out Tree;
      Parent, Before : Cursor;
      New_Item : Element_Type;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Insert_Child
     (Container : in out Tree;
      Parent, Before : Cursor;
      Position : out Cursor;
      Count : Count_Type := 1);
   procedure Prepend_Child
     (Container : in out Tree;
      Parent : Cursor;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Append_Child
     (Container : in out Tree;
      Parent : Cursor;
      New_Item : Element_Type;
      Count : Count_Type := 1);
   procedure Copy_Subtree (Target : in out Tree; Parent, Before : Cursor; Source : Cursor);
   procedure Copy_Subtree (Target : in out Tree; Parent, Before : Cursor; Source : Tree; Subtree : Cursor);
   procedure Copy_Local_Subtree (Target : in out Tree; Parent, Before : Cursor; Source : Cursor);
   procedure Splice_Subtree
     (Target : in out Tree;
      Parent, Before : Cursor;
      Source : in out Tree;
      Position : in out Cursor);
   procedure Splice_Subtree (Container : in out Tree; Parent, Before : Cursor; Position : Cursor);
   procedure Splice_Children
     (Target : in out Tree;
      Target_Parent, Before : Cursor;
      Source : in out Tree;
      Source_Parent : Cursor);
   procedure Splice_Children
     (Container : in out Tree;
      Target_Parent, Before : Cursor;
      Source_Parent : Cursor);

   package Stable is
      type Tree (Base : not null access Bounded_Multiway_Trees.Tree) is tagged limited private with
        Constant_Indexing => Constant_Reference,
        Variable_Indexing => Reference,
        Default_Iterator => Iterate,
        Iterator_Element => Element_Type,
        Preelaborable_Initialization;
      type Cursor is private with Preelaborable_Initialization;
      Empty_Tree : constant Tree;
      No_Element : constant Cursor;
      function Has_Element (Position : Cursor) return Boolean;
      function Has_Element (Container : Tree; Position : Cursor) return Boolean;
      package Tree_Iterator_Interfaces is new Ada.Iterator_Interfaces (Cursor, Has_Element);

      type Constant_Reference_Type (Element : not null access constant Element_Type) is private
        with Implicit_Dereference => Element;
      type Reference_Type (Element : not null access Element_Type) is private
        with Implicit_Dereference => Element;
      function Constant_Reference
        (Container : aliased Tree;
         Position : Cursor) return Constant_Reference_Type;
      function Reference (Container : aliased in out Tree; Position : Cursor) return Reference_Type;

      function "=" (Left, Right : Tree) return Boolean;
      function Is_Empty (Container : Tree) return Boolean;
      function Element (Position : Cursor) return Element_Type;
      function Element (Container : Tree; Position : Cursor) return Element_Type;
      procedure Query_Element
        (Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Query_Element
        (Container : Tree;
         Position : Cursor;
         Process : not null access procedure (Element : Element_Type));
      procedure Update_Element
        (Container : in out Tree;
         Position : Cursor;
         Process : not null access procedure (Element : in out Element_Type));
      function Equal_Element (Left, Right : Element_Type) return Boolean renames "=";
      function Equal_Subtree (Left_Position, Right_Position : Cursor) return Boolean;
      function Node_Count (Container : Tree) return Count_Type;
      function Root (Container : Tree) return Cursor;
      function Is_Ancestor_Of (Container : Tree; Parent, Position : Cursor) return Boolean;
      function Meaningful_For (Container : Tree; Position : Cursor) return Boolean;
      function Find (Container : Tree; Item : Element_Type) return Cursor;
      function Contains (Container : Tree; Item : Element_Type) return Boolean;
      procedure Iterate (Container : Tree; Process : not null access procedure (Position : Cursor));
      function Iterate (Container : Tree) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
      function Iterate_Children
        (Container : Tree;
         Parent : Cursor) return Tree_Iterator_Interfaces.Reversible_Iterator'Class;
      function Subtree_Node_Count (Position : Cursor) return Count_Type;
      function Subtree_Node_Count (Container : Tree; Position : Cursor) return Count_Type;
      function Depth (Position : Cursor) return Count_Type;
      function Depth (Container : Tree; Position : Cursor) return Count_Type;
      function Is_Root (Position : Cursor) return Boolean;
      function Is_Root (Container : Tree; Position : Cursor) return Boolean;
      function Is_Leaf (Position : Cursor) return Boolean;
      function Is_Leaf (Container : Tree; Position : Cursor) return Boolean;
      function Parent (Position : Cursor) return Cursor;
      function Parent (Container : Tree; Position : Cursor) return Cursor;
      function Iterate_Subtree (Position : Cursor) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
      function Iterate_Subtree
        (Container : Tree;
         Position : Cursor) return Tree_Iterator_Interfaces.Forward_Iterator'Class;
      function Find_In_Subtree (Position : Cursor; Item : Element_Type) return Cursor;
      function Find_In_Subtree (Container : Tree; Position : Cursor; Item : Element_Type) return Cursor;
      function Ancestor_Find (Position : Cursor; Item : Element_Type) return Cursor;
      function Ancestor_Find (Container : Tree; Position : Cursor; Item : Element_Type) return Cursor;
      procedure Iterate_Subtree (Position : Cursor; Process : not null access procedure (Position : Cursor));
      procedure Iterate_Subtree
        (Container : Tree;
         Position : Cursor;
         Process : not null access procedure (Position : Cursor));
      function Child_Count (Parent : Cursor) return Count_Type;
      function Child_Count (Container : Tree; Parent : Cursor) return Count_Type;
      function First_Child (Parent : Cursor) return Cursor;
      function First_Child (Container : Tree; Parent : Cursor) return Cursor;
      function Last_Child (Parent : Cursor) return Cursor;
      function Last_Child (Container : Tree; Parent : Cursor) return Cursor;
      function First_Child_Element (Parent : Cursor) return Element_Type;
      function First_Child_Element (Container : Tree; Parent : Cursor) return Element_Type;
      function Last_Child_Element (Parent : Cursor) return Element_Type;
      function Last_Child_Element (Container : Tree; Parent : Cursor) return Element_Type;
      function Child_Depth (Parent, Child : Cursor) return Count_Type;
      function Child_Depth (Container : Tree; Parent, Child : Cursor) return Count_Type;
      procedure Iterate_Children (Parent : Cursor; Process : not null access procedure (Position : Cursor));
      procedure Iterate_Children
        (Container : Tree;
         Parent : Cursor;
         Process : not null access procedure (Position : Cursor));
      procedure Reverse_Iterate_Children
        (Parent : Cursor;
         Process : not null access procedure (Position : Cursor));
      procedure Reverse_Iterate_Children
        (Container : Tree;
         Parent : Cursor;
         Process : not null access procedure (Position : Cursor));
      function Next_Sibling (Position : Cursor) return Cursor;
      function Next_Sibling (Container : Tree; Position : Cursor) return Cursor;
      procedure Next_Sibling (Position : in out Cursor);
      procedure Next_Sibling (Container : Tree; Position : in out Cursor);
      function Previous_Sibling (Position : Cursor) return Cursor;
      function Previous_Sibling (Container : Tree; Position : Cursor) return Cursor;
      procedure Previous_Sibling (Position : in out Cursor);
      procedure Previous_Sibling (Container : Tree; Position : in out Cursor);
      procedure Replace_Element (Container : in out Tree; Position : Cursor; New_Item : Element_Type);
      procedure Swap (Container : in out Tree; I, J : Cursor);
      procedure Assign (Target : in out Bounded_Multiway_Trees.Tree; Source : Tree);
      function Copy (Source : Bounded_Multiway_Trees.Tree) return Tree;
   private
      type Tree (Base : not null access Bounded_Multiway_Trees.Tree) is tagged limited null record;
      type Cursor is null record;
      type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
      type Reference_Type (Element : not null access Element_Type) is null record;
      Empty_Tree : constant Tree := (raise Program_Error);
      No_Element : constant Cursor := (null record);
   end Stable;
private
   type Tree (Capacity : Count_Type) is tagged null record;
   type Cursor is null record;
   type Constant_Reference_Type (Element : not null access constant Element_Type) is null record;
   type Reference_Type (Element : not null access Element_Type) is null record;
   Empty_Tree : constant Tree := (Capacity => 0);
   No_Element : constant Cursor := (null record);
end Ada.Containers.Bounded_Multiway_Trees;

generic
   type Cursor;
   with function Has_Element (Position : Cursor) return Boolean;
package Ada.Iterator_Interfaces with Pure is
   type Forward_Iterator is limited interface;
   function First (Object : Forward_Iterator) return Cursor is abstract;
   function Next (Object : Forward_Iterator; Position : Cursor) return Cursor is abstract;

   type Reversible_Iterator is limited interface and Forward_Iterator;
   function Last (Object : Reversible_Iterator) return Cursor is abstract;
   function Previous (Object : Reversible_Iterator; Position : Cursor) return Cursor is abstract;

   type Parallel_Iterator is limited interface and Forward_Iterator;
   subtype Chunk_Index is Positive;
   function Is_Split (Object : Parallel_Iterator) return Boolean is abstract;
   procedure Split_Into_Chunks (Object : in out Parallel_Iterator; Max_Chunks : Chunk_Index) is abstract;
   function Chunk_Count (Object : Parallel_Iterator) return Chunk_Index is abstract;
   function First (Object : Parallel_Iterator; Chunk : Chunk_Index) return Cursor is abstract;
   function Next
     (Object : Parallel_Iterator;
      Position : Cursor;
      Chunk : Chunk_Index) return Cursor is abstract;

   type Parallel_Reversible_Iterator is limited interface and Parallel_Iterator and Reversible_Iterator;
end Ada.Iterator_Interfaces;

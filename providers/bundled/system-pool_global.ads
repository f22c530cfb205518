with System.Storage_Elements; use System.Storage_Elements;
with System.Storage_Pools;
package System.Pool_Global is
   type Unbounded_No_Reclaim_Pool is new Storage_Pools.Root_Storage_Pool with null record;
   overriding function Storage_Size (Pool : Unbounded_No_Reclaim_Pool) return Storage_Count;
   overriding procedure Allocate
     (Pool : in out Unbounded_No_Reclaim_Pool;
      Address : out System.Address;
      Storage_Size, Alignment : Storage_Count);
   overriding procedure Deallocate
     (Pool : in out Unbounded_No_Reclaim_Pool;
      Address : System.Address;
      Storage_Size, Alignment : Storage_Count);
   Global_Pool_Object : aliased Unbounded_No_Reclaim_Pool;
end System.Pool_Global;

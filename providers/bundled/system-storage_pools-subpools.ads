package System.Storage_Pools.Subpools with Preelaborate is
   type Root_Storage_Pool_With_Subpools is abstract new Root_Storage_Pool with private
     with Preelaborable_Initialization;
   type Root_Subpool is abstract tagged limited private with Preelaborable_Initialization;
   type Subpool_Handle is access all Root_Subpool'Class with Storage_Size => 0;

   function Create_Subpool
     (Pool : in out Root_Storage_Pool_With_Subpools) return not null Subpool_Handle is abstract;
   function Pool_Of_Subpool
     (Subpool : not null Subpool_Handle) return access Root_Storage_Pool_With_Subpools'Class;
   procedure Set_Pool_Of_Subpool
     (Subpool : not null Subpool_Handle;
      To : in out Root_Storage_Pool_With_Subpools'Class);
   procedure Allocate_From_Subpool
     (Pool : in out Root_Storage_Pool_With_Subpools;
      Storage_Address : out Address;
      Size_In_Storage_Elements : Storage_Elements.Storage_Count;
      Alignment : Storage_Elements.Storage_Count;
      Subpool : not null Subpool_Handle) is abstract;
   procedure Deallocate_Subpool
     (Pool : in out Root_Storage_Pool_With_Subpools;
      Subpool : in out Subpool_Handle) is abstract;
   function Default_Subpool_For_Pool
     (Pool : in out Root_Storage_Pool_With_Subpools) return not null Subpool_Handle;
   overriding procedure Allocate
     (Pool : in out Root_Storage_Pool_With_Subpools;
      Storage_Address : out Address;
      Size_In_Storage_Elements : Storage_Elements.Storage_Count;
      Alignment : Storage_Elements.Storage_Count);
   overriding procedure Deallocate
     (Pool : in out Root_Storage_Pool_With_Subpools;
      Storage_Address : Address;
      Size_In_Storage_Elements : Storage_Elements.Storage_Count;
      Alignment : Storage_Elements.Storage_Count) is null;
   overriding function Storage_Size
     (Pool : Root_Storage_Pool_With_Subpools) return Storage_Elements.Storage_Count;
private
   type Root_Storage_Pool_With_Subpools is abstract new Root_Storage_Pool with null record;
   type Root_Subpool is abstract tagged limited null record;
end System.Storage_Pools.Subpools;

with System.Storage_Elements; use System.Storage_Elements;
with System.Storage_Pools;
package System.Checked_Pools is
   type Checked_Pool is abstract new Storage_Pools.Root_Storage_Pool with private;
   procedure Dereference
     (Pool : in out Checked_Pool;
      Storage_Address : Address;
      Size_In_Storage_Elements, Alignment : Storage_Count) is abstract;
private
   type Checked_Pool is abstract new Storage_Pools.Root_Storage_Pool with null record;
end System.Checked_Pools;

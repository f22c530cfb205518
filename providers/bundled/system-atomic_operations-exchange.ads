generic
   type Atomic_Type is private with Atomic;
package System.Atomic_Operations.Exchange with Pure is
   function Atomic_Exchange (Item : aliased in out Atomic_Type; Value : Atomic_Type) return Atomic_Type;
   function Atomic_Compare_And_Exchange
     (Item, Prior : aliased in out Atomic_Type;
      Desired : Atomic_Type) return Boolean;
   function Is_Lock_Free (Item : aliased Atomic_Type) return Boolean;
end System.Atomic_Operations.Exchange;

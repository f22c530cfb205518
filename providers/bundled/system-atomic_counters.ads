package System.Atomic_Counters with Pure is
   type Atomic_Counter is limited private;
   type Atomic_Unsigned is mod 2 ** 32 with Default_Value => 0, Atomic;

   procedure Initialize (Item : out Atomic_Counter);
   function Is_One (Item : Atomic_Counter) return Boolean;
   procedure Increment (Item : in out Atomic_Counter);
   function Decrement (Item : in out Atomic_Counter) return Boolean;
   procedure Increment (Item : aliased in out Atomic_Unsigned);
   function Decrement (Item : aliased in out Atomic_Unsigned) return Boolean;
   procedure Decrement (Item : aliased in out Atomic_Unsigned);
   function "+" (Left, Right : Atomic_Unsigned) return Atomic_Unsigned is abstract;
   function "-" (Left, Right : Atomic_Unsigned) return Atomic_Unsigned is abstract;
private
   type Atomic_Counter is limited null record;
end System.Atomic_Counters;

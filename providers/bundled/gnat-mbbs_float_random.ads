package GNAT.MBBS_Float_Random is
   type Generator is limited private;
   type State is private;
   subtype Uniformly_Distributed is Float range 0.0 .. 1.0;
   Max_Image_Width : constant := 80;

   function Random (Gen : Generator) return Uniformly_Distributed;
   procedure Reset (Gen : Generator);
   procedure Reset (Gen : Generator; Initiator : Integer);
   procedure Reset (Gen : Generator; From_State : State);
   procedure Save (Gen : Generator; To_State : out State);
   function Image (Of_State : State) return String;
   function Value (Coded_State : String) return State;
private
   type Generator is limited null record;
   type State is null record;
end GNAT.MBBS_Float_Random;

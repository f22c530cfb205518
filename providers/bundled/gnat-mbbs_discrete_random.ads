generic
   type Result_Subtype is (<>);
package GNAT.MBBS_Discrete_Random is
   type Generator is limited private;
   type State is private;
   Max_Image_Width : constant := 80;

   function Random (Gen : Generator) return Result_Subtype;
   procedure Reset (Gen : Generator);
   procedure Reset (Gen : Generator; Initiator : Integer);
   procedure Reset (Gen : Generator; From_State : State);
   procedure Save (Gen : Generator; To_State : out State);
   function Image (Of_State : State) return String;
   function Value (Coded_State : String) return State;
private
   type Generator is limited null record;
   type State is null record;
end GNAT.MBBS_Discrete_Random;

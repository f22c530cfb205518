package GNAT.Perfect_Hash_Generators is
   type Optimization is (Memory_Space, CPU_Time);
   Default_K_To_V : constant Float := 2.05;
   Default_Pkg_Name : constant String := "Perfect_Hash";
   Default_Position : constant String := "";
   Default_Tries : constant Positive := 20;
   Verbose : Boolean := False;
   Too_Many_Tries : exception;

   procedure Initialize
     (Seed : Natural;
      K_To_V : Float := Default_K_To_V;
      Optim : Optimization := Memory_Space;
      Tries : Positive := Default_Tries);
   procedure Insert (Value : String);
   procedure Compute (Position : String := Default_Position);
   procedure Produce (Pkg_Name : String := Default_Pkg_Name; Use_Stdout : Boolean := False);
   procedure Finalize;
end GNAT.Perfect_Hash_Generators;

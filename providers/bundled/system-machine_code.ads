package System.Machine_Code with Pure is
   type Asm_Input_Operand is private;
   type Asm_Input_Operand_List is array (Integer range <>) of Asm_Input_Operand;
   No_Input_Operands : constant Asm_Input_Operand;
   type Asm_Output_Operand is private;
   type Asm_Output_Operand_List is array (Integer range <>) of Asm_Output_Operand;
   No_Output_Operands : constant Asm_Output_Operand;
   type Asm_Insn is private;

   procedure Asm
     (Template : String;
      Outputs : Asm_Output_Operand_List;
      Inputs : Asm_Input_Operand_List;
      Clobber : String := "";
      Volatile : Boolean := False);
   function Asm
     (Template : String;
      Outputs : Asm_Output_Operand_List;
      Inputs : Asm_Input_Operand_List;
      Clobber : String := "";
      Volatile : Boolean := False) return Asm_Insn;
   procedure Asm
     (Template : String;
      Outputs : Asm_Output_Operand_List;
      Inputs : Asm_Input_Operand := No_Input_Operands;
      Clobber : String := "";
      Volatile : Boolean := False);
   function Asm
     (Template : String;
      Outputs : Asm_Output_Operand_List;
      Inputs : Asm_Input_Operand := No_Input_Operands;
      Clobber : String := "";
      Volatile : Boolean := False) return Asm_Insn;
   procedure Asm
     (Template : String;
      Outputs : Asm_Output_Operand := No_Output_Operands;
      Inputs : Asm_Input_Operand_List;
      Clobber : String := "";
      Volatile : Boolean := False);
   function Asm
     (Template : String;
      Outputs : Asm_Output_Operand := No_Output_Operands;
      Inputs : Asm_Input_Operand_List;
      Clobber : String := "";
      Volatile : Boolean := False) return Asm_Insn;
   procedure Asm
     (Template : String;
      Outputs : Asm_Output_Operand := No_Output_Operands;
      Inputs : Asm_Input_Operand := No_Input_Operands;
      Clobber : String := "";
      Volatile : Boolean := False);
   function Asm
     (Template : String;
      Outputs : Asm_Output_Operand := No_Output_Operands;
      Inputs : Asm_Input_Operand := No_Input_Operands;
      Clobber : String := "";
      Volatile : Boolean := False) return Asm_Insn;
private
   type Asm_Input_Operand is null record;
   No_Input_Operands : constant Asm_Input_Operand := (null record);
   type Asm_Output_Operand is null record;
   No_Output_Operands : constant Asm_Output_Operand := (null record);
   type Asm_Insn is null record;
end System.Machine_Code;

with GNAT.TTY;
package GNAT.Expect.TTY is
   type TTY_Process_Descriptor is new Process_Descriptor with private;

   procedure Pseudo_Descriptor
     (Descriptor : out TTY_Process_Descriptor'Class;
      TTY : GNAT.TTY.TTY_Handle;
      Buffer_Size : Natural := 4096);
   procedure Close_Pseudo_Descriptor (Descriptor : in out TTY_Process_Descriptor);
   procedure Send
     (Descriptor : in out TTY_Process_Descriptor;
      Str : String;
      Add_LF : Boolean := True;
      Empty_Buffer : Boolean := False);
   procedure Set_Use_Pipes (Descriptor : in out TTY_Process_Descriptor; Use_Pipes : Boolean);
   procedure Set_Size (Descriptor : in out TTY_Process_Descriptor'Class; Rows, Columns : Natural);
   function Is_Process_Running (Descriptor : in out TTY_Process_Descriptor) return Boolean;
   procedure Interrupt (Pid : Integer);
   procedure Terminate_Process (Pid : Integer);
private
   type TTY_Process_Descriptor is new Process_Descriptor with null record;
end GNAT.Expect.TTY;

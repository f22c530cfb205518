with Ada.Streams;
package System.RPC is
   type Partition_Id is range 0 .. 2 ** 31 - 1;
   Communication_Error : exception;
   type Params_Stream_Type (Initial_Size : Ada.Streams.Stream_Element_Count) is
     new Ada.Streams.Root_Stream_Type with private;
   overriding procedure Read
     (Stream : in out Params_Stream_Type;
      Item : out Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset);
   overriding procedure Write (Stream : in out Params_Stream_Type; Item : Ada.Streams.Stream_Element_Array);

   procedure Do_RPC (Partition : Partition_Id; Params, Result : access Params_Stream_Type);
   procedure Do_APC (Partition : Partition_Id; Params : access Params_Stream_Type);
   type RPC_Receiver is access procedure (Params, Result : access Params_Stream_Type);
   procedure Establish_RPC_Receiver (Partition : Partition_Id; Receiver : RPC_Receiver);
private
   type Params_Stream_Type (Initial_Size : Ada.Streams.Stream_Element_Count) is
     new Ada.Streams.Root_Stream_Type with null record;
end System.RPC;

with Ada.Streams; use Ada.Streams;
with Interfaces.C;
package GNAT.Serial_Communications is
   type Serial_Port is new Root_Stream_Type with private;
   type Serial_Port_Descriptor is new Interfaces.C.int;
   type Port_Name is new String;
   type Data_Rate is
     (B75, B110, B150, B300, B600, B1200, B2400, B4800, B9600, B19200, B38400, B57600, B115200, B230400, B460800,
      B500000, B576000, B921600, B1000000, B1152000, B1500000, B2000000, B2500000, B3000000, B3500000, B4000000);
   type Data_Bits is (CS8, CS7);
   type Stop_Bits_Number is (One, Two);
   type Parity_Check is (None, Even, Odd);
   type Flow_Control is (None, RTS_CTS, Xon_Xoff);
   Serial_Error : exception;

   function Name (Number : Positive) return Port_Name;
   procedure Open (Port : out Serial_Port; Name : Port_Name);
   procedure Close (Port : in out Serial_Port);
   procedure Set
     (Port : Serial_Port;
      Rate : Data_Rate := B9600;
      Bits : Data_Bits := CS8;
      Stop_Bits : Stop_Bits_Number := One;
      Parity : Parity_Check := None;
      Block, Local : Boolean := True;
      Flow : Flow_Control := None;
      Timeout : Duration := 10.0);
   overriding procedure Read
     (Port : in out Serial_Port;
      Buffer : out Stream_Element_Array;
      Last : out Stream_Element_Offset);
   overriding procedure Write (Port : in out Serial_Port; Buffer : Stream_Element_Array);
   procedure To_Ada (Port : out Serial_Port; Fd : Serial_Port_Descriptor);
   function To_C (Port : Serial_Port) return Serial_Port_Descriptor;
private
   type Serial_Port is new Root_Stream_Type with null record;
end GNAT.Serial_Communications;

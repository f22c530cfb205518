with Ada.Exceptions;
with Ada.Streams;
with Ada.Strings.Unbounded;
with Ada.Unchecked_Deallocation;
with Interfaces.C;
package GNAT.Sockets is
   use type Interfaces.C.int;
   Socket_Error : exception;
   Host_Error : exception;
   Service_Error : exception;
   procedure Initialize;
   procedure Initialize (Process_Blocking_IO : Boolean);
   procedure Finalize;

   type Socket_Type is private;
   No_Socket : constant Socket_Type;
   function Image (Socket : Socket_Type) return String;
   function To_C (Socket : Socket_Type) return Integer;
   function To_Ada (Fd : Integer) return Socket_Type;

   Immediate : constant Duration := 0.0;
   Forever : constant Duration := 2_147_483_647.0;
   subtype Timeval_Duration is Duration range Immediate .. Forever;
   subtype Selector_Duration is Timeval_Duration;
   type Selector_Type is limited private;
   type Selector_Access is access all Selector_Type;
   Null_Selector : constant Selector_Type;
   type Selector_Status is (Completed, Expired, Aborted);

   type Family_Type is (Family_Inet, Family_Inet6, Family_Unix, Family_Unspec);
   subtype Family_Inet_4_6 is Family_Type range Family_Inet .. Family_Inet6;
   type Mode_Type is (Socket_Stream, Socket_Datagram, Socket_Raw);
   type Shutmode_Type is (Shut_Read, Shut_Write, Shut_Read_Write);
   type Port_Type is range 0 .. 65_535;
   Any_Port : constant Port_Type := 0;
   No_Port : constant Port_Type := 0;

   type Inet_Addr_Comp_Type is mod 256;
   Inet_Addr_Bytes_Length : constant array (Family_Inet_4_6) of Natural := (4, 16);
   type Inet_Addr_Bytes is array (Natural range <>) of Inet_Addr_Comp_Type;
   subtype Inet_Addr_V4_Type is Inet_Addr_Bytes (1 .. 4);
   subtype Inet_Addr_V6_Type is Inet_Addr_Bytes (1 .. 16);
   subtype Inet_Addr_VN_Type is Inet_Addr_Bytes;
   IPv4_To_IPv6_Prefix : constant Inet_Addr_Bytes := (1 .. 10 => 0, 11 .. 12 => 255);
   type Inet_Addr_Type (Family : Family_Inet_4_6 := Family_Inet) is record
      case Family is
         when Family_Inet => Sin_V4 : Inet_Addr_V4_Type := (others => 0);
         when Family_Inet6 => Sin_V6 : Inet_Addr_V6_Type := (others => 0);
      end case;
   end record;
   Any_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (0, 0, 0, 0));
   No_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (0, 0, 0, 0));
   Broadcast_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (255, 255, 255, 255));
   Loopback_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (127, 0, 0, 1));
   Unspecified_Group_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (224, 0, 0, 0));
   All_Hosts_Group_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (224, 0, 0, 1));
   All_Routers_Group_Inet_Addr : constant Inet_Addr_Type := (Family_Inet, (224, 0, 0, 2));
   Any_Inet6_Addr : constant Inet_Addr_Type := (Family_Inet6, (others => 0));
   Loopback_Inet6_Addr : constant Inet_Addr_Type := (Family_Inet6, (16 => 1, others => 0));
   Unspecified_Group_Inet6_Addr : constant Inet_Addr_Type := (Family_Inet6, (1 => 255, 2 => 2, 16 => 0, others => 0));
   All_Hosts_Group_Inet6_Addr : constant Inet_Addr_Type := (Family_Inet6, (1 => 255, 2 => 2, 16 => 1, others => 0));
   All_Routers_Group_Inet6_Addr : constant Inet_Addr_Type := (Family_Inet6, (1 => 255, 2 => 2, 16 => 2, others => 0));
   function Image (Value : Inet_Addr_Type) return String;
   function Inet_Addr (Image : String) return Inet_Addr_Type;
   function Is_IPv4_Address (Name : String) return Boolean;
   function Is_IPv6_Address (Name : String) return Boolean;
   function Mask (Family : Family_Inet_4_6; Length : Natural; Host : Boolean := False) return Inet_Addr_Type;
   function "and" (Addr, Mask : Inet_Addr_Type) return Inet_Addr_Type;
   function "or" (Net, Host : Inet_Addr_Type) return Inet_Addr_Type;
   function "not" (Mask : Inet_Addr_Type) return Inet_Addr_Type;

   type Sock_Addr_Type (Family : Family_Type := Family_Inet) is record
      case Family is
         when Family_Unix =>
            Name : Ada.Strings.Unbounded.Unbounded_String;
         when Family_Inet_4_6 =>
            Addr : Inet_Addr_Type (Family);
            Port : Port_Type;
         when Family_Unspec =>
            null;
      end case;
   end record;
   No_Sock_Addr : constant Sock_Addr_Type := (Family_Inet, No_Inet_Addr, No_Port);
   function Image (Value : Sock_Addr_Type) return String;
   function Unix_Socket_Address (Addr : String) return Sock_Addr_Type;
   function Network_Socket_Address (Addr : Inet_Addr_Type; Port : Port_Type) return Sock_Addr_Type;

   type Host_Entry_Type (Aliases_Length, Addresses_Length : Natural) is private;
   type Service_Entry_Type (Aliases_Length : Natural) is private;
   function Official_Name (E : Host_Entry_Type) return String;
   function Aliases_Length (E : Host_Entry_Type) return Natural;
   function Aliases (E : Host_Entry_Type; N : Positive := 1) return String;
   function Official_Name (S : Service_Entry_Type) return String;
   function Aliases_Length (S : Service_Entry_Type) return Natural;
   function Aliases (S : Service_Entry_Type; N : Positive := 1) return String;
   function Addresses_Length (E : Host_Entry_Type) return Natural;
   function Addresses (E : Host_Entry_Type; N : Positive := 1) return Inet_Addr_Type;
   function Port_Number (S : Service_Entry_Type) return Port_Type;
   function Protocol_Name (S : Service_Entry_Type) return String;
   function Get_Host_By_Address
     (Address : Inet_Addr_Type;
      Family : Family_Type := Family_Inet) return Host_Entry_Type;
   function Get_Host_By_Name (Name : String) return Host_Entry_Type;
   function Host_Name return String;
   function Get_Service_By_Name (Name, Protocol : String) return Service_Entry_Type;
   function Get_Service_By_Port (Port : Port_Type; Protocol : String) return Service_Entry_Type;

   type Error_Type is
     (Success, Permission_Denied, Address_Already_In_Use, Cannot_Assign_Requested_Address,
      Address_Family_Not_Supported_By_Protocol, Operation_Already_In_Progress, Bad_File_Descriptor,
      Software_Caused_Connection_Abort, Connection_Refused, Connection_Reset_By_Peer,
      Destination_Address_Required, Bad_Address, Host_Is_Down, No_Route_To_Host,
      Operation_Now_In_Progress, Interrupted_System_Call, Invalid_Argument, Input_Output_Error,
      Transport_Endpoint_Already_Connected, Too_Many_Symbolic_Links, Too_Many_Open_Files,
      Message_Too_Long, File_Name_Too_Long, Network_Is_Down, Network_Dropped_Connection_Because_Of_Reset,
      Network_Is_Unreachable, No_Buffer_Space_Available, Protocol_Not_Available,
      Transport_Endpoint_Not_Connected, Socket_Operation_On_Non_Socket, Operation_Not_Supported,
      Protocol_Family_Not_Supported, Protocol_Not_Supported, Protocol_Wrong_Type_For_Socket,
      Cannot_Send_After_Transport_Endpoint_Shutdown, Socket_Type_Not_Supported, Connection_Timed_Out,
      Too_Many_References, Resource_Temporarily_Unavailable, Broken_Pipe, Unknown_Host,
      Host_Name_Lookup_Failure, Non_Recoverable_Error, Unknown_Server_Error, Cannot_Resolve_Error);
   function Resolve_Exception (Occurrence : Ada.Exceptions.Exception_Occurrence) return Error_Type;

   type Level_Type is
     (Socket_Level, IP_Protocol_For_IP_Level, IP_Protocol_For_IPv6_Level, IP_Protocol_For_UDP_Level,
      IP_Protocol_For_TCP_Level, IP_Protocol_For_ICMP_Level, IP_Protocol_For_IGMP_Level,
      IP_Protocol_For_RAW_Level);
   type Option_Name is
     (Generic_Option, Keep_Alive, Reuse_Address, Broadcast, Send_Buffer, Receive_Buffer, Linger, Error,
      Send_Timeout, Receive_Timeout, Busy_Polling, No_Delay, Keep_Alive_Count, Keep_Alive_Idle,
      Keep_Alive_Interval, Add_Membership_V4, Drop_Membership_V4, Multicast_If_V4, Multicast_Loop_V4,
      Multicast_TTL, Receive_Packet_Info, Add_Membership_V6, Drop_Membership_V6, Multicast_If_V6,
      Multicast_Loop_V6, IPv6_Only, Multicast_Hops);
   subtype Specific_Option_Name is Option_Name range Keep_Alive .. Option_Name'Last;
   Add_Membership : Option_Name renames Add_Membership_V4;
   Drop_Membership : Option_Name renames Drop_Membership_V4;
   Multicast_If : Option_Name renames Multicast_If_V4;
   Multicast_Loop : Option_Name renames Multicast_Loop_V4;
   type Option_Type (Name : Option_Name := Keep_Alive) is record
      case Name is
         when Generic_Option => Optname, Optval : Interfaces.C.int;
         when Keep_Alive | Reuse_Address | Broadcast | Linger | No_Delay | Receive_Packet_Info | IPv6_Only
            | Multicast_Loop_V4 | Multicast_Loop_V6 =>
            Enabled : Boolean;
            case Name is
               when Linger => Seconds : Natural;
               when others => null;
            end case;
         when Keep_Alive_Count => Count : Natural;
         when Keep_Alive_Idle => Idle_Seconds : Natural;
         when Keep_Alive_Interval => Interval_Seconds : Natural;
         when Busy_Polling => Microseconds : Natural;
         when Send_Buffer | Receive_Buffer => Size : Natural;
         when Error => Error : Error_Type;
         when Add_Membership_V4 | Add_Membership_V6 | Drop_Membership_V4 | Drop_Membership_V6 =>
            Multicast_Address : Inet_Addr_Type;
            case Name is
               when Add_Membership_V4 | Drop_Membership_V4 => Local_Interface : Inet_Addr_Type;
               when others => Interface_Index : Natural;
            end case;
         when Multicast_If_V4 => Outgoing_If : Inet_Addr_Type;
         when Multicast_If_V6 => Outgoing_If_Index : Natural;
         when Multicast_TTL => Time_To_Live : Natural;
         when Multicast_Hops => Hop_Limit : Integer range -1 .. 255;
         when Send_Timeout | Receive_Timeout => Timeout : Timeval_Duration;
      end case;
   end record;
   function Get_Socket_Option
     (Socket : Socket_Type;
      Level : Level_Type;
      Name : Option_Name;
      Optname : Interfaces.C.int := -1) return Option_Type;
   procedure Set_Socket_Option (Socket : Socket_Type; Level : Level_Type; Option : Option_Type);

   type Address_Info is record
      Addr : Sock_Addr_Type;
      Mode : Mode_Type := Socket_Stream;
      Level : Level_Type := IP_Protocol_For_IP_Level;
   end record;
   type Address_Info_Array is array (Positive range <>) of Address_Info;
   type Host_Service (Host_Length, Service_Length : Natural) is record
      Host : String (1 .. Host_Length);
      Service : String (1 .. Service_Length);
   end record;
   function Get_Address_Info
     (Host, Service : String;
      Family : Family_Type := Family_Inet;
      Mode : Mode_Type := Socket_Stream;
      Level : Level_Type := IP_Protocol_For_IP_Level;
      Numeric_Host, Passive : Boolean := False;
      Unknown : access procedure (Family, Mode, Level, Length : Integer) := null) return Address_Info_Array;
   procedure Sort
     (Addr_Info : in out Address_Info_Array;
      Compare : access function (Left, Right : Address_Info) return Boolean);
   function IPv6_TCP_Preferred (Left, Right : Address_Info) return Boolean;
   function Get_Name_Info
     (Addr : Sock_Addr_Type;
      Numeric_Host, Numeric_Serv : Boolean := False) return Host_Service;

   type Request_Name is (Non_Blocking_IO, N_Bytes_To_Read);
   type Request_Type (Name : Request_Name := Non_Blocking_IO) is record
      case Name is
         when Non_Blocking_IO => Enabled : Boolean;
         when N_Bytes_To_Read => Size : Natural;
      end case;
   end record;
   procedure Control_Socket (Socket : Socket_Type; Request : in out Request_Type);
   type Request_Flag_Type is private;
   No_Request_Flag : constant Request_Flag_Type;
   Process_Out_Of_Band_Data : constant Request_Flag_Type;
   Peek_At_Incoming_Data : constant Request_Flag_Type;
   Wait_For_A_Full_Reception : constant Request_Flag_Type;
   Send_End_Of_Record : constant Request_Flag_Type;
   function "+" (L, R : Request_Flag_Type) return Request_Flag_Type;

   procedure Create_Socket
     (Socket : out Socket_Type;
      Family : Family_Type := Family_Inet;
      Mode : Mode_Type := Socket_Stream;
      Level : Level_Type := IP_Protocol_For_IP_Level);
   procedure Create_Socket_Pair
     (Left, Right : out Socket_Type;
      Family : Family_Type := Family_Unspec;
      Mode : Mode_Type := Socket_Stream;
      Level : Level_Type := IP_Protocol_For_IP_Level);
   procedure Bind_Socket (Socket : Socket_Type; Address : Sock_Addr_Type);
   procedure Listen_Socket (Socket : Socket_Type; Length : Natural := 15);
   procedure Accept_Socket (Server : Socket_Type; Socket : out Socket_Type; Address : out Sock_Addr_Type);
   procedure Connect_Socket (Socket : Socket_Type; Server : Sock_Addr_Type);
   procedure Accept_Socket
     (Server : Socket_Type;
      Socket : out Socket_Type;
      Address : out Sock_Addr_Type;
      Timeout : Selector_Duration;
      Selector : access Selector_Type := null;
      Status : out Selector_Status);
   procedure Connect_Socket
     (Socket : Socket_Type;
      Server : Sock_Addr_Type;
      Timeout : Selector_Duration;
      Selector : access Selector_Type := null;
      Status : out Selector_Status);
   procedure Shutdown_Socket (Socket : Socket_Type; How : Shutmode_Type := Shut_Read_Write);
   procedure Close_Socket (Socket : Socket_Type);
   procedure Set_Close_On_Exec (Socket : Socket_Type; Close_On_Exec : Boolean; Status : out Boolean);
   function Get_Peer_Name (Socket : Socket_Type) return Sock_Addr_Type;
   function Get_Socket_Name (Socket : Socket_Type) return Sock_Addr_Type;
   procedure Receive_Socket
     (Socket : Socket_Type;
      Item : out Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset;
      Flags : Request_Flag_Type := No_Request_Flag);
   procedure Receive_Socket
     (Socket : Socket_Type;
      Item : out Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset;
      From : out Sock_Addr_Type;
      Flags : Request_Flag_Type := No_Request_Flag);
   procedure Send_Socket
     (Socket : Socket_Type;
      Item : Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset;
      Flags : Request_Flag_Type := No_Request_Flag);
   procedure Send_Socket
     (Socket : Socket_Type;
      Item : Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset;
      To : Sock_Addr_Type;
      Flags : Request_Flag_Type := No_Request_Flag);
   procedure Send_Socket
     (Socket : Socket_Type;
      Item : Ada.Streams.Stream_Element_Array;
      Last : out Ada.Streams.Stream_Element_Offset;
      To : access Sock_Addr_Type;
      Flags : Request_Flag_Type := No_Request_Flag);
   type Stream_Element_Reference is access all Ada.Streams.Stream_Element;
   type Vector_Element is record
      Base : Stream_Element_Reference;
      Length : Interfaces.C.size_t;
   end record;
   type Vector_Type is array (Integer range <>) of Vector_Element;
   procedure Receive_Vector
     (Socket : Socket_Type;
      Vector : Vector_Type;
      Count : out Ada.Streams.Stream_Element_Count;
      Flags : Request_Flag_Type := No_Request_Flag);
   procedure Send_Vector
     (Socket : Socket_Type;
      Vector : Vector_Type;
      Count : out Ada.Streams.Stream_Element_Count;
      Flags : Request_Flag_Type := No_Request_Flag);
   type Stream_Access is access all Ada.Streams.Root_Stream_Type'Class;
   function Stream (Socket : Socket_Type) return Stream_Access;
   function Stream (Socket : Socket_Type; Send_To : Sock_Addr_Type) return Stream_Access;
   function Get_Address (Stream : not null Stream_Access) return Sock_Addr_Type;
   procedure Free is new Ada.Unchecked_Deallocation (Ada.Streams.Root_Stream_Type'Class, Stream_Access);

   type Socket_Set_Type is limited private;
   procedure Set (Item : in out Socket_Set_Type; Socket : Socket_Type);
   procedure Clear (Item : in out Socket_Set_Type; Socket : Socket_Type);
   procedure Get (Item : in out Socket_Set_Type; Socket : out Socket_Type);
   procedure Copy (Source : Socket_Set_Type; Target : out Socket_Set_Type);
   procedure Empty (Item : out Socket_Set_Type);
   function Is_Empty (Item : Socket_Set_Type) return Boolean;
   function Is_Set (Item : Socket_Set_Type; Socket : Socket_Type) return Boolean;
   function Image (Item : Socket_Set_Type) return String;
   procedure Create_Selector (Selector : out Selector_Type);
   procedure Close_Selector (Selector : in out Selector_Type);
   procedure Abort_Selector (Selector : Selector_Type);
   procedure Check_Selector
     (Selector : Selector_Type;
      R_Socket_Set, W_Socket_Set : in out Socket_Set_Type;
      Status : out Selector_Status;
      Timeout : Selector_Duration := Forever);
   procedure Check_Selector
     (Selector : Selector_Type;
      R_Socket_Set, W_Socket_Set, E_Socket_Set : in out Socket_Set_Type;
      Status : out Selector_Status;
      Timeout : Selector_Duration := Forever);
private
   type Socket_Type is range -1 .. 2 ** 31 - 1;
   No_Socket : constant Socket_Type := -1;
   type Selector_Type is null record;
   Null_Selector : constant Selector_Type := (null record);
   type Host_Entry_Type (Aliases_Length, Addresses_Length : Natural) is null record;
   type Service_Entry_Type (Aliases_Length : Natural) is null record;
   type Socket_Set_Type is null record;
   type Request_Flag_Type is mod 2 ** 8;
   No_Request_Flag : constant Request_Flag_Type := 0;
   Process_Out_Of_Band_Data : constant Request_Flag_Type := 1;
   Peek_At_Incoming_Data : constant Request_Flag_Type := 2;
   Wait_For_A_Full_Reception : constant Request_Flag_Type := 4;
   Send_End_Of_Record : constant Request_Flag_Type := 8;
end GNAT.Sockets;

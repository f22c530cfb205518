with System; use System;
with System.Checked_Pools;
with System.Storage_Elements; use System.Storage_Elements;
package GNAT.Debug_Pools is
   type Debug_Pool is new Checked_Pools.Checked_Pool with private;
   subtype SSC is Storage_Count;
   type Byte_Count is mod 2 ** Long_Long_Integer'Size;
   type Report_Type is (All_Reports, Memory_Usage, Allocations_Count, Sort_Total_Allocs, Marked_Blocks);
   Accessing_Not_Allocated_Storage, Accessing_Deallocated_Storage : exception;
   Freeing_Not_Allocated_Storage, Freeing_Deallocated_Storage : exception;

   Default_Stack_Trace_Depth : constant Natural := 20;
   Default_Max_Freed : constant SSC := 50000000;
   Default_Min_Freed : constant SSC := 0;
   Default_Reset_Content : constant Boolean := False;
   Default_Raise_Exceptions : constant Boolean := True;
   Default_Advanced_Scanning : constant Boolean := False;
   Default_Errors_To_Stdout : constant Boolean := True;
   Default_Low_Level_Traces : constant Boolean := False;
   procedure Configure
     (Pool : in out Debug_Pool;
      Stack_Trace_Depth : Natural := Default_Stack_Trace_Depth;
      Maximum_Logically_Freed_Memory : SSC := Default_Max_Freed;
      Minimum_To_Free : SSC := Default_Min_Freed;
      Reset_Content_On_Free : Boolean := Default_Reset_Content;
      Raise_Exceptions : Boolean := Default_Raise_Exceptions;
      Advanced_Scanning : Boolean := Default_Advanced_Scanning;
      Errors_To_Stdout : Boolean := Default_Errors_To_Stdout;
      Low_Level_Traces : Boolean := Default_Low_Level_Traces);
   generic
      with procedure Put_Line (S : String) is <>;
      with procedure Put (S : String) is <>;
   procedure Print_Info (Pool : Debug_Pool; Cumulate, Display_Slots, Display_Leaks : Boolean := False);
   procedure Print_Info_Stdout (Pool : Debug_Pool; Cumulate, Display_Slots, Display_Leaks : Boolean := False);
   generic
      with procedure Put_Line (S : String) is <>;
      with procedure Put (S : String) is <>;
   procedure Dump (Pool : Debug_Pool; Size : Positive; Report : Report_Type := All_Reports);
   procedure Dump_Stdout (Pool : Debug_Pool; Size : Positive; Report : Report_Type := All_Reports);
   procedure Dump_Gnatmem (Pool : Debug_Pool; File_Name : String);
   procedure Print_Pool (A : Address);
   procedure Reset;
   procedure Get_Size
     (Storage_Address : Address;
      Size_In_Storage_Elements : out Storage_Count;
      Valid : out Boolean);
   function High_Water_Mark (Pool : Debug_Pool) return Byte_Count;
   function Current_Water_Mark (Pool : Debug_Pool) return Byte_Count;
   procedure System_Memory_Debug_Pool (Has_Unhandled_Memory : Boolean := True);
private
   type Debug_Pool is new Checked_Pools.Checked_Pool with null record;
   overriding procedure Allocate
     (Pool : in out Debug_Pool;
      Storage_Address : out Address;
      Size_In_Storage_Elements, Alignment : Storage_Count);
   overriding procedure Deallocate
     (Pool : in out Debug_Pool;
      Storage_Address : Address;
      Size_In_Storage_Elements, Alignment : Storage_Count);
   overriding procedure Dereference
     (Pool : in out Debug_Pool;
      Storage_Address : Address;
      Size_In_Storage_Elements, Alignment : Storage_Count);
   overriding function Storage_Size (Pool : Debug_Pool) return SSC;
end GNAT.Debug_Pools;

with Ada.Calendar.Time_Zones;
package GNAT.Calendar.Time_IO is
   type Picture_String is new String;
   ISO_Time : constant Picture_String := "%Y-%m-%dT%H:%M:%S%:::z";
   ISO_Date : constant Picture_String := "%Y-%m-%d";
   US_Date : constant Picture_String := "%m/%d/%y";
   European_Date : constant Picture_String := "%d/%m/%y";
   Picture_Error : exception;

   function Image (Date : Ada.Calendar.Time; Picture : Picture_String) return String;
   function Image
     (Date : Ada.Calendar.Time;
      Picture : Picture_String;
      Time_Zone : Ada.Calendar.Time_Zones.Time_Offset) return String;
   function Value (Date : String) return Ada.Calendar.Time;
   procedure Put_Time (Date : Ada.Calendar.Time; Picture : Picture_String);
end GNAT.Calendar.Time_IO;

with Interfaces.C;
package Ada.Calendar.Conversions is
   function To_Ada_Time
     (tm_year, tm_mon, tm_day, tm_hour, tm_min, tm_sec, tm_isdst : Interfaces.C.int) return Time;
   function To_Ada_Time (Unix_Time : Interfaces.C.long) return Time;
   function To_Unix_Time (Ada_Time : Time) return Interfaces.C.long;
   function To_Duration (tv_sec : Interfaces.C.long; tv_nsec : Interfaces.C.long) return Duration;
   procedure To_Struct_Timespec
     (D : Duration;
      tv_sec : out Interfaces.C.long;
      tv_nsec : out Interfaces.C.long);
   function To_Ada_Time_64 (Unix_Time : Interfaces.C.long_long) return Time;
   function To_Unix_Time_64 (Ada_Time : Time) return Interfaces.C.long_long;
   function To_Duration_64 (tv_sec : Interfaces.C.long_long; tv_nsec : Interfaces.C.long) return Duration;
   procedure To_Struct_Timespec_64
     (D : Duration;
      tv_sec : out Interfaces.C.long_long;
      tv_nsec : out Interfaces.C.long);
   function To_Unix_Nano_Time (Ada_Time : Time) return Interfaces.C.long_long;
   procedure To_Struct_Tm (T : Time; tm_year, tm_mon, tm_day, tm_hour, tm_min, tm_sec : out Interfaces.C.int);
end Ada.Calendar.Conversions;

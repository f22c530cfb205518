with Interfaces.C;
package System.C_Time with Pure is
   type time_t is range -2 ** 63 .. 2 ** 63 - 1;
   type usec_t is range -2 ** 63 .. 2 ** 63 - 1;
   type nsec_t is range -2 ** 63 .. 2 ** 63 - 1;
   type timeval is record
      tv_sec : time_t;
      tv_usec : usec_t;
   end record;
   function To_Duration (T : timeval) return Duration;
   function To_Timeval (D : Duration) return timeval;
   function Milliseconds_To_Timeval (M : Interfaces.C.int) return timeval;
   type timespec is record
      tv_sec : time_t;
      tv_nsec : nsec_t;
   end record;
   function To_Duration (T : timespec) return Duration;
   function To_Timespec (D : Duration) return timespec;
   function Nanoseconds_To_Timespec (N : Interfaces.C.int) return timespec;
   function To_Timespec (T : timeval) return timespec;
   function In_Timeval_Duration (T : timeval) return Boolean;
end System.C_Time;

package Ada.Calendar.Time_Zones is
   type Time_Offset is range -1680 .. 1680;
   Unknown_Zone_Error : exception;
   function Local_Time_Offset (Date : Time := Clock) return Time_Offset;
   function UTC_Time_Offset (Date : Time := Clock) return Time_Offset renames Local_Time_Offset;
end Ada.Calendar.Time_Zones;

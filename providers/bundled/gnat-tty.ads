with GNAT.OS_Lib;
package GNAT.TTY is
   type TTY_Handle is private;

   function TTY_Supported return Boolean;
   procedure Allocate_TTY (Handle : out TTY_Handle);
   procedure Close_TTY (Handle : in out TTY_Handle);
   procedure Reset_TTY (Handle : TTY_Handle);
   function TTY_Name (Handle : TTY_Handle) return String;
   function TTY_Descriptor (Handle : TTY_Handle) return OS_Lib.File_Descriptor;
private
   type TTY_Handle is null record;
end GNAT.TTY;

package Arch is
   type Target_Address is mod 2 ** 64;
end Arch;

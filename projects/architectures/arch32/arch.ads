package Arch is
   type Target_Address is mod 2 ** 32;
end Arch;

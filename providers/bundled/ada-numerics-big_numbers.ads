package Ada.Numerics.Big_Numbers with Pure is
   subtype Field is Integer range 0 .. 255;
   subtype Number_Base is Integer range 2 .. 16;
end Ada.Numerics.Big_Numbers;

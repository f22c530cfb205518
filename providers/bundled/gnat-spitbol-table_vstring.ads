package GNAT.Spitbol.Table_VString is new GNAT.Spitbol.Table (VString, Nul, To_String);

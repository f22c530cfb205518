package GNAT.Spitbol.Table_Boolean is new GNAT.Spitbol.Table (Boolean, False, Boolean'Image);

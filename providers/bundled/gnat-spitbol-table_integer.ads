package GNAT.Spitbol.Table_Integer is new GNAT.Spitbol.Table (Integer, Integer'First, Integer'Image);

procedure Ada.Text_IO.Reset_Standard_Files;

package Ada.Wide_Directories.Information is
end Ada.Wide_Directories.Information;
